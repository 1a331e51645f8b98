import {
  isResponse,
  type JsonRpcMessage,
  type JsonRpcRequest,
  type JsonRpcResponse,
  metaOf,
  notification,
} from "mcp-workbook/protocol";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

/** The pipes to a stdio server. Every open request shares them. */
export interface Channel {
  send(message: JsonRpcMessage): void;
  /** Hears each message from the server. Returns a function that stops it. */
  listen(listener: (message: JsonRpcMessage) => void): () => void;
}

export interface Deadlines {
  /** How long the server may be silent about this request. */
  quietMs: number;
  /** How long the request may take in all. */
  maxMs: number;
  /** Aborts when the user presses Stop. */
  signal?: AbortSignal;
}

export class TimeoutError extends Error {
  override name = "TimeoutError";
}

export function sendRequest(
  channel: Channel,
  request: JsonRpcRequest,
  { quietMs, maxMs, signal }: Deadlines,
): Promise<JsonRpcResponse> {
  // <solution>
  return new Promise((resolve, reject) => {
    // A request that was never sent needs no cancellation.
    signal?.throwIfAborted();

    const timeOutAfter = (ms: number) =>
      setTimeout(() => giveUp(new TimeoutError(`Gave up after ${ms} ms`)), ms);
    const onAbort = () => giveUp(signal?.reason);

    let quietTimer = timeOutAfter(quietMs);
    const maxTimer = timeOutAfter(maxMs);
    signal?.addEventListener("abort", onAbort);
    const stopListening = channel.listen((message) => {
      if (isResponseTo(message, request)) {
        cleanUp();
        resolve(message);
      } else if (isProgressFor(message, request)) {
        clearTimeout(quietTimer);
        quietTimer = timeOutAfter(quietMs);
      }
    });
    channel.send(request);

    function giveUp(reason: unknown): void {
      cleanUp();
      const params = { requestId: request.id };
      channel.send(notification("notifications/cancelled", params));
      // No response is coming, so there is nothing to wait for.
      reject(reason);
    }

    // Every ending comes through here, so that no second one can follow.
    function cleanUp(): void {
      clearTimeout(quietTimer);
      clearTimeout(maxTimer);
      signal?.removeEventListener("abort", onAbort);
      stopListening();
    }
  });
  // <stub>
  //| return todo("send the request, and cancel it if it takes too long");
  // </solution>
}

function isResponseTo(
  message: JsonRpcMessage,
  request: JsonRpcRequest,
): message is JsonRpcResponse {
  return isResponse(message) && message.id === request.id;
}

function isProgressFor(
  message: JsonRpcMessage,
  request: JsonRpcRequest,
): boolean {
  const { progressToken } = metaOf(request.params);
  return (
    !isResponse(message) &&
    message.method === "notifications/progress" &&
    progressToken !== undefined &&
    message.params?.progressToken === progressToken
  );
}
