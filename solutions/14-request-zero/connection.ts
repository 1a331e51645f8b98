import {
  isRequest,
  isResponse,
  type JsonRpcMessage,
  type JsonRpcNotification,
  type JsonRpcRequest,
} from "mcp-workbook/protocol";
import { Cancellation, type Endpoint } from "mcp-workbook/server";

/**
 * The server's side of one stdio connection. Give the returned function each
 * message from stdin, once it is parsed. `send` writes one to stdout.
 */
export function createConnection(
  server: Endpoint,
  send: (message: JsonRpcMessage) => void,
): (message: JsonRpcMessage) => void {
  const open = new Map<unknown, Cancellation>();

  async function onRequest(request: JsonRpcRequest): Promise<void> {
    // cancel() sets `cancelled`, aborts the handler's signal and mutes progress.
    const cancellation = new Cancellation();
    open.set(request.id, cancellation);
    const exchange = { address: "stdio", cancellation, send };
    // This never rejects: a handler that throws gives an error response.
    const { message } = await server.handle(request, exchange);
    open.delete(request.id);
    // <solution>
    // Whether the handler stopped or finished, nobody wants its answer.
    if (!cancellation.cancelled) send(message);
    // <stub>
    //| send(message);
    // </solution>
  }

  function onNotification({ method, params }: JsonRpcNotification): void {
    if (method !== "notifications/cancelled") return;
    // <solution>
    // 0 and "" are ids. A missing or malformed one simply matches nothing.
    open.get(params?.requestId)?.cancel();
    // <stub>
    //| if (!params?.requestId) return;
    //| open.get(params.requestId)?.cancel();
    // </solution>
  }

  return (message) => {
    if (isRequest(message)) void onRequest(message);
    else if (!isResponse(message)) onNotification(message);
  };
}
