import { readAtMost } from "../protocol/bytes.ts";
import { quoted } from "../protocol/errors.ts";
import { mediaTypeOf } from "../protocol/headers.ts";
import { isResponse, type Reply, type RequestId } from "../protocol/messages.ts";
import { parseMessage } from "../protocol/parse.ts";
import { ClientError, type FailureKind } from "./errors.ts";
import type { Incoming } from "./http-sender.ts";
import { sseReader } from "./sse.ts";
import type { SendOptions, TransportOptions } from "./transport.ts";

export interface ReadOptions extends Pick<SendOptions, "onMessage"> {
  maxMessageBytes: number;
  onWire: TransportOptions["onWire"];
  /** Takes our token out of text that the server sent. */
  hide(text: string): string;
}

const lenient = new TextDecoder();

/**
 * Reads either form of reply (HTTP-2), at any status: an error body comes with 400 or 404 too.
 * Resolves when the body ends. `onReply` gets the response, which in a stream can come before that.
 */
export async function readReply(
  { status, statusText, headers, body }: Incoming,
  id: RequestId,
  { maxMessageBytes, onWire, onMessage, hide }: ReadOptions,
  onReply: (reply: Reply) => void,
): Promise<void> {
  const failure = (kind: FailureKind, message: string): ClientError =>
    new ClientError(kind, message, { status, headers });
  const tooLarge = () => failure("limit", `The server sent over ${maxMessageBytes} bytes`);
  let isAnswered = false;

  function accept(data: Uint8Array | string): void {
    if (isAnswered) return;
    const shown = (): string => hide(typeof data === "string" ? data : lenient.decode(data));
    onWire?.({ direction: "received", body: shown() });
    const { message, error } = parseMessage(data);
    if (!message) {
      const seen = data.length === 0 ? "an empty body" : quoted(shown());
      const answered = `The server answered HTTP ${`${status} ${statusText}`.trim()} with ${seen}`;
      // If the status is an error, report that. It says more than a body that cannot be parsed.
      throw failure("invalid", status >= 300 ? answered : `${answered}. ${error.message}`);
    }
    if (!isResponse(message)) return onMessage?.(message);
    if ((message.id ?? id) !== id)
      throw failure("invalid", "The response has another request's id");
    isAnswered = true;
    // An error is likely to be logged, and it may repeat our token.
    const hidden = message.error && parseMessage(shown()).message;
    onReply({ message: hidden && isResponse(hidden) ? hidden : message, status, headers });
  }

  if (mediaTypeOf(headers["content-type"]?.toString()) !== "text/event-stream") {
    accept(await readAtMost(body, maxMessageBytes, tooLarge));
  } else {
    // Events of other types, such as "ping", are not MCP messages.
    const onEvent = (type: string, data: string) => type === "message" && data && accept(data);
    await body(
      sseReader(maxMessageBytes, onEvent, () => {
        throw tooLarge();
      }),
    );
  }
  if (!isAnswered) throw failure("dropped", "The reply ended before the response");
}
