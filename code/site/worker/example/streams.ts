// node:stream, its "consumers" and "promises", and node:readline, as far as examples use them.
import { EventEmitter } from "node:events";
import * as stream from "node:stream";
import { LineSplitter } from "../../../mcp/node/lines.ts";

export const { PassThrough, Transform, Writable } = stream;
/** The base class of all streams holds the module's functions. */
export const { pipeline, promises } = Object.getPrototypeOf(stream.Readable) as typeof stream;

export class Readable extends stream.Readable {
  static override fromWeb(source: unknown): stream.Readable {
    const reader = (source as ReadableStream).getReader();
    return new stream.Readable({
      read() {
        reader.read().then(
          ({ done, value }) => this.push(done ? null : Buffer.from(value)),
          (error) => this.destroy(error),
        );
      },
      destroy: (error, done) => void reader.cancel(error).then(() => done(error), done),
    });
  }
}

export async function buffer(source: AsyncIterable<Uint8Array | string>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of source) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}

export async function text(source: AsyncIterable<Uint8Array | string>): Promise<string> {
  return (await buffer(source)).toString();
}

export function createInterface({ input }: { input: stream.Readable }): EventEmitter {
  const lines = new EventEmitter();
  const splitter = new LineSplitter(Number.POSITIVE_INFINITY, {
    onLine: (line) => lines.emit("line", line.toString()),
    onTooLong() {},
  });
  input.on("data", (chunk) => splitter.push(chunk)).on("end", () => splitter.endLine());
  return lines;
}
