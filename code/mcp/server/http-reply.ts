import type { ServerResponse } from "node:http";
import type { JsonRpcMessage, Reply } from "../protocol/messages.ts";
import { serializeResponse } from "./serialize.ts";

export interface ReplySettings {
  keepAliveMs: number;
  maxQueuedBytes: number;
}

/** Answers with plain JSON, unless a notification comes first: that turns the reply into SSE. */
export class HttpReply {
  readonly #response: ServerResponse;
  readonly #settings: ReplySettings;
  #keepAlive: NodeJS.Timeout | undefined;

  constructor(response: ServerResponse, settings: ReplySettings) {
    this.#response = response;
    this.#settings = settings;
  }

  send(message: JsonRpcMessage): void {
    if (this.#response.destroyed || this.#response.writableEnded) return;
    if (!this.#response.headersSent) this.#openStream();
    this.#write(sseEvent(JSON.stringify(message)));
  }

  end({ message, status = 200, headers }: Reply): void {
    const response = this.#response;
    clearInterval(this.#keepAlive);
    if (response.destroyed) return;
    const body = serializeResponse(message);
    if (response.headersSent) {
      response.end(sseEvent(body));
      return;
    }
    response.writeHead(status, {
      "Content-Type": "application/json",
      "Content-Length": Buffer.byteLength(body),
      ...headers,
    });
    response.end(body);
  }

  // #region open-stream
  #openStream(): void {
    this.#response.writeHead(200, {
      "Content-Type": "text/event-stream",
      "Cache-Control": "no-store",
      // Asks nginx to pass each event on at once (HTTP-8).
      "X-Accel-Buffering": "no",
    });
    // A comment line keeps idle timeouts from cutting a quiet stream (HTTP-9).
    const comment = () => this.#write(":\n\n");
    this.#keepAlive = setInterval(comment, this.#settings.keepAliveMs);
    this.#response.on("close", () => clearInterval(this.#keepAlive));
  }
  // #endregion

  #write(chunk: string): void {
    // A reader this far behind would hold our memory without bound. Dropping it cancels its request.
    if (this.#response.writableLength > this.#settings.maxQueuedBytes) this.#response.destroy();
    else this.#response.write(chunk);
  }
}

function sseEvent(json: string): string {
  return `data: ${json}\n\n`;
}
