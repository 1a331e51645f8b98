import type { Backlog } from "./backlog.ts";

/** The way to one client. */
export interface Reader {
  /** Returns false if the client is behind. `onReady` is then called when it has caught up. */
  write(text: string, onReady: () => void): boolean;
  end(text: string): void;
  /** Closes the connection, which cancels the request. */
  drop(): void;
}

const PIECE_LENGTH = 256 * 1024;

/** What waits for one reader. It goes out in pieces, so that a slow reader shows progress. */
export class Outbox {
  isClosed = false;
  /** In characters. */
  waiting = 0;
  idleSweeps = 0;
  /** What was asked for, such as one tool. */
  topic = "";
  readonly #reader: Reader;
  readonly #backlog: Backlog;
  #text = "";
  #isBlocked = false;

  constructor(reader: Reader, backlog: Backlog) {
    this.#reader = reader;
    this.#backlog = backlog;
  }

  turn(topic: string): Promise<void> | undefined {
    this.topic = topic;
    return this.#backlog.turnOf(this);
  }

  write(text: string): void {
    if (this.isClosed) return;
    // If we write faster than the client reads, the unread text would grow without limit.
    if (this.waiting > this.#backlog.maxQueued) this.drop();
    else this.#add(text);
  }

  end(text: string): void {
    this.isClosed = true;
    this.#add(text);
  }

  drop(): void {
    this.discard();
    this.#reader.drop();
  }

  discard(): void {
    this.isClosed = true;
    this.#isBlocked = true;
    this.#text = "";
    this.#backlog.remove(this);
  }

  #add(text: string): void {
    this.#text += text;
    this.waiting = this.#text.length;
    if (!this.#isBlocked) this.#flush();
  }

  #flush(): void {
    while (this.#text.length > (this.isClosed ? PIECE_LENGTH : 0)) {
      if (!this.#reader.write(this.#takePiece(), () => this.#resume())) {
        this.#isBlocked = true;
        return this.#backlog.add(this);
      }
    }
    if (this.isClosed) this.#reader.end(this.#text);
  }

  #resume(): void {
    if (!this.#backlog.remove(this)) return;
    this.#isBlocked = false;
    this.idleSweeps = 0;
    this.#flush();
  }

  #takePiece(): string {
    // An emoji is two code units, which have to stay together.
    const splitsPair = (this.#text.codePointAt(PIECE_LENGTH - 1) ?? 0) > 0xffff;
    const piece = this.#text.slice(0, splitsPair ? PIECE_LENGTH + 1 : PIECE_LENGTH);
    this.#text = this.#text.slice(piece.length);
    this.waiting = this.#text.length;
    return piece;
  }
}
