import type { IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import { quoted } from "../protocol/errors.ts";
import { mediaTypeOf } from "../protocol/headers.ts";
import { isResponse, type Reply, type RequestId } from "../protocol/messages.ts";
import { parseMessage } from "../protocol/parse.ts";
import { ClientError, type FailureKind } from "./errors.ts";
import type { SendOptions, TransportOptions } from "./transport.ts";

interface ReadOptions {
  maxMessageBytes: number;
  onWire: TransportOptions["onWire"];
  onMessage: SendOptions["onMessage"];
}

const STREAM_END_MS = 1000;

/** Reads either form of reply (HTTP-2), at any status: an error body comes with 400 or 404 too. */
export function readReply(
  response: IncomingMessage,
  id: RequestId,
  { maxMessageBytes, onWire, onMessage }: ReadOptions,
): Promise<Reply> {
  const { statusCode: status, headers } = response;
  const isStream = mediaTypeOf(headers["content-type"]) === "text/event-stream";

  return new Promise((resolve, reject) => {
    let answered = false;

    function fail(kind: FailureKind, message: string): void {
      reject(new ClientError(kind, message, { status, headers }));
      response.destroy();
    }

    function accept(body: Buffer | string): void {
      if (answered || response.errored) return;
      onWire?.({ direction: "received", body: body.toString() });
      const { message, error } = parseMessage(body);
      if (!message) {
        const seen = body.length === 0 ? "an empty body" : quoted(body.toString());
        return fail("invalid", `The server answered HTTP ${status} with ${seen}. ${error.message}`);
      }
      if (!isResponse(message)) return onMessage?.(message);
      if ((message.id ?? id) !== id)
        return fail("invalid", "The response has another request's id");
      answered = true;
      resolve({ message, status, headers });
      // The response should end the stream (HTTP-7). Do not hold a connection for one that goes on.
      if (isStream)
        setTimeout(() => response.complete || response.destroy(), STREAM_END_MS).unref();
    }

    const tooLarge = (): void => fail("limit", `The server sent over ${maxMessageBytes} bytes`);
    const guarded = (step: () => void): void => {
      try {
        step();
      } catch (error) {
        reject(error);
        response.destroy();
      }
    };

    if (isStream) {
      const parser = createParser({
        maxBufferSize: maxMessageBytes,
        onEvent: ({ data }) => (data.length > maxMessageBytes ? tooLarge() : data && accept(data)),
        onError: ({ type }) => type === "max-buffer-size-exceeded" && tooLarge(),
      });
      response.setEncoding("utf8").on("data", (text: string) => guarded(() => parser.feed(text)));
    } else {
      const chunks: Buffer[] = [];
      let length = 0;
      response.on("data", (chunk: Buffer) => {
        length += chunk.length;
        if (length > maxMessageBytes) tooLarge();
        else chunks.push(chunk);
      });
      response.on("end", () => guarded(() => accept(Buffer.concat(chunks))));
    }
    response.on("error", () => {});
    response.on("close", () => answered || fail("dropped", "The reply ended before the response"));
  });
}
