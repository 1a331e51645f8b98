import {
  isResponse,
  type JsonRpcMessage,
  type JsonRpcRequest,
  type JsonRpcResponse,
  metaOf,
  notification,
} from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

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
  return todo("send the request, and cancel it if it takes too long");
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
