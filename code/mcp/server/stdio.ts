import type { Readable, Writable } from "node:stream";
import { ErrorCode, McpError } from "../protocol/errors.ts";
import { LineSplitter, writeLine } from "../protocol/lines.ts";
import {
  isRequest,
  isResponse,
  type JsonRpcRequest,
  notification,
  type RequestId,
} from "../protocol/messages.ts";
import { parseMessage, tooLarge } from "../protocol/parse.ts";
import { type Caller, Cancellation, type Endpoint, type Exchange } from "./endpoint.ts";
import { limitExceeded } from "./limits.ts";
import { serializeResponse } from "./serialize.ts";

export interface StdioOptions {
  input?: Readable;
  output?: Writable;
  /** On stdio, credentials come from the environment, not from each request (AUTH-1). */
  caller?: Caller;
  /** How long open requests may run on after the input ends. */
  graceMs?: number;
}

/** Serves until the input ends and the open requests are answered (STD-3). */
export function serveStdio(endpoint: Endpoint, options: StdioOptions = {}): Promise<void> {
  const { input = process.stdin, output = process.stdout, caller, graceMs = 3000 } = options;
  const { maxMessageBytes, maxQueuedBytes } = endpoint.limits;
  const inFlight = new Map<RequestId, Cancellation>();
  let onIdle = (): void => {};

  function write(json: string): void {
    writeLine(output, json);
    // A client that does not read its answers gets no new ones until it does.
    if (output.writableLength > maxQueuedBytes && output.writableNeedDrain) input.pause();
  }

  function refuse(error: McpError, id?: RequestId): void {
    write(JSON.stringify(error.toReply(id).message));
  }

  function cancel(id: RequestId): void {
    inFlight.get(id)?.cancel();
    inFlight.delete(id);
  }

  function exchangeFor(id?: RequestId): Exchange {
    const send: Exchange["send"] = (message) => {
      if (output.writableLength <= maxQueuedBytes) return write(JSON.stringify(message));
      if (id === undefined || !inFlight.has(id)) return;
      cancel(id);
      refuse(limitExceeded(`${maxQueuedBytes} unread bytes`), id);
    };
    return { caller, address: "stdio", cancellation: new Cancellation(), send };
  }

  async function answer(request: JsonRpcRequest): Promise<void> {
    const { id } = request;
    if (inFlight.has(id)) {
      return refuse(new McpError(ErrorCode.InvalidRequest, "That id is already in use"), id);
    }
    const exchange = exchangeFor(id);
    inFlight.set(id, exchange.cancellation);
    const { message } = await endpoint.handle(request, exchange);
    if (!exchange.cancellation.cancelled) {
      inFlight.delete(id);
      write(serializeResponse(message));
      // The spec ends a subscription with a result (SUB-7), and on stdio with this too (CAN-5).
      if (request.method === "subscriptions/listen" && message.result) {
        write(JSON.stringify(notification("notifications/cancelled", { requestId: id })));
      }
    }
    if (inFlight.size === 0) onIdle();
  }

  function onLine(line: Buffer): void {
    const parsed = parseMessage(line);
    if (parsed.error) return refuse(parsed.error, parsed.id);
    const { message } = parsed;
    if (isRequest(message)) return void answer(message);
    if (!isResponse(message) && message.method === "notifications/cancelled") {
      return cancel(message.params?.requestId as RequestId);
    }
    endpoint.receive(message, exchangeFor());
  }

  const lines = new LineSplitter(maxMessageBytes, {
    onLine,
    onTooLong: () => refuse(tooLarge(maxMessageBytes)),
  });
  input.on("data", (chunk: Buffer) => lines.push(chunk));
  output.on("drain", () => input.resume());

  return new Promise((resolve) => {
    let deadline: NodeJS.Timeout | undefined;
    let ending: NodeJS.Timeout | undefined;
    const stop = (): void => {
      clearTimeout(deadline);
      clearInterval(ending);
      for (const id of inFlight.keys()) cancel(id);
      input.destroy();
      output.write("", () => resolve());
    };
    output.on("error", () => {
      for (const id of inFlight.keys()) cancel(id);
      input.destroy();
      resolve();
    });
    input.on("end", () => {
      lines.endLine();
      if (inFlight.size === 0) return stop();
      onIdle = stop;
      deadline = setTimeout(stop, graceMs);
      // Repeated, because a listen request that has just arrived may not be open yet.
      ending = setInterval(() => endpoint.endSubscriptions(), 10);
    });
  });
}
