import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { ErrorCode, McpError } from "../protocol/errors.ts";
import { isRequest } from "../protocol/messages.ts";
import { parseMessage, tooLarge } from "../protocol/parse.ts";
import { type Caller, Cancellation, type Endpoint, type Exchange } from "./endpoint.ts";
import { answerCors } from "./http-cors.ts";
import {
  checkContentType,
  checkOriginAndHost,
  checkVerb,
  type GuardOptions,
} from "./http-guards.ts";
import { HttpReply } from "./http-reply.ts";
import type { Awaitable } from "./schema-types.ts";

export interface HttpOptions extends GuardOptions {
  /** Proves who is calling, or throws an McpError with the status and challenge to send. */
  authenticate?: (request: IncomingMessage) => Awaitable<Caller | undefined>;
  /** The time between comment lines on an open stream. */
  keepAliveMs?: number;
}

/** The Streamable HTTP endpoint, as a node:http listener for the MCP path. */
export function httpHandler(endpoint: Endpoint, options: HttpOptions = {}): RequestListener {
  const { authenticate, keepAliveMs = 15_000 } = options;
  const { maxMessageBytes, maxQueuedBytes } = endpoint.limits;
  const replySettings = { keepAliveMs, maxQueuedBytes };

  return async (request, response) => {
    const reply = new HttpReply(response, replySettings);
    const cancellation = cancelOnHangUp(response);
    try {
      if (answerCors(request, response, options)) return;
      // #region checks
      checkOriginAndHost(request, options); // 403
      checkVerb(request); // 405
      const caller = authenticate && (await authenticate(request)); // 401
      checkContentType(request); // 415
      const body = await readBody(request, maxMessageBytes); // 413
      const parsed = parseMessage(body); // 400
      // #endregion
      if (parsed.error) return reply.end(parsed.error.toReply(parsed.id));

      const { message } = parsed;
      const exchange: Exchange = {
        caller,
        address: request.socket.remoteAddress ?? "",
        headers: request.headers,
        cancellation,
        send: (notification) => reply.send(notification),
      };
      if (isRequest(message)) reply.end(await endpoint.handle(message, exchange));
      else if (endpoint.receive(message, exchange)) response.writeHead(202).end();
      else throw new McpError(ErrorCode.InvalidRequest, "Send a request or a notification");
    } catch (error) {
      if (error instanceof McpError) return reply.end(error.toReply());
      if (!cancellation.cancelled) console.error(error);
      reply.end(new McpError(ErrorCode.InternalError, "Internal error", { status: 500 }).toReply());
    }
  };
}

/** On HTTP, closing the connection is how a client cancels (CAN-2). */
function cancelOnHangUp(response: ServerResponse): Cancellation {
  const cancellation = new Cancellation();
  response.on("close", () => {
    if (!response.writableEnded) cancellation.cancel();
  });
  return cancellation;
}

function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers["content-length"]) > maxBytes) return reject(tooLarge(maxBytes));
    const chunks: Buffer[] = [];
    let length = 0;
    request.on("data", (chunk: Buffer) => {
      length += chunk.length;
      if (length <= maxBytes) chunks.push(chunk);
      else reject(tooLarge(maxBytes));
    });
    request.on("end", () => {
      resolve(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks));
    });
    request.on("error", reject);
  });
}
