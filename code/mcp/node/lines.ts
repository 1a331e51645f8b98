import type { Writable } from "node:stream";

const NEWLINE = 0x0a;
const CARRIAGE_RETURN = 0x0d;

export interface LineHandlers {
  onLine(line: Buffer): void;
  onTooLong(): void;
}

/**
 * Cuts a byte stream into lines (STD-1). It works on bytes, because a chunk can end in the
 * middle of a character.
 */
export class LineSplitter {
  readonly #maxBytes: number;
  readonly #handlers: LineHandlers;
  #pieces: Buffer[] = [];
  #length = 0;

  constructor(maxBytes: number, handlers: LineHandlers) {
    this.#maxBytes = maxBytes;
    this.#handlers = handlers;
  }

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      this.#collect(chunk.subarray(start, end));
      this.endLine();
      start = end + 1;
    }
    if (start < chunk.length) this.#collect(chunk.subarray(start));
  }

  /** Call this at the end of the stream too: the last line may have no newline. */
  endLine(): void {
    const pieces = this.#pieces;
    this.#pieces = [];
    this.#length = 0;
    const line = pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces);
    const isBlank = line.length === 0 || (line.length === 1 && line[0] === CARRIAGE_RETURN);
    if (!isBlank) this.#handlers.onLine(line);
  }

  #collect(piece: Buffer): void {
    if (this.#length > this.#maxBytes) return;
    this.#length += piece.length;
    this.#pieces.push(piece);
    if (this.#length > this.#maxBytes) {
      this.#pieces = [];
      this.#handlers.onTooLong();
    }
  }
}

const BATCH_BYTES = 1024;

/** Writes the lines of one turn of the event loop in small batches, which saves system calls. */
export function writeLine(stream: Writable, json: string): void {
  if (stream.writableCorked === 0) {
    stream.cork();
    process.nextTick(() => stream.uncork());
  }
  stream.write(`${json}\n`);
  if (stream.writableLength >= BATCH_BYTES) stream.uncork();
}
