import http, { type IncomingMessage } from "node:http";
import type https from "node:https";
import { urlToHttpOptions } from "node:url";
import { mirrorHeaders } from "../protocol/headers.ts";
import {
  isResponse,
  type JsonRpcMessage,
  type JsonRpcRequest,
  type Reply,
} from "../protocol/messages.ts";
import { ClientError } from "./errors.ts";
import { readReply } from "./http-reply.ts";
import {
  DEFAULT_MAX_MESSAGE_BYTES,
  type SendOptions,
  type Transport,
  type TransportOptions,
} from "./transport.ts";

export interface HttpTransportOptions extends TransportOptions {
  /** A bearer token, or a function that gives the current one. */
  token?: string | (() => string | undefined);
}

const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "EHOSTUNREACH", "ENETUNREACH"];

/** One POST for each message. Redirects are not followed, so a token goes only to this URL. */
export class HttpTransport implements Transport {
  readonly kind = "http";
  readonly url: URL;
  readonly #options: HttpTransportOptions;
  readonly #module: typeof http | typeof https;
  readonly #agent: http.Agent;
  readonly #target: http.RequestOptions;

  constructor(url: string | URL, options: HttpTransportOptions = {}) {
    this.url = new URL(url);
    this.#options = options;
    // TLS is slow to load, and a local server has no need of it.
    this.#module = this.url.protocol === "https:" ? process.getBuiltinModule("node:https") : http;
    // Idle connections are dropped sooner than most servers drop them, so that the two do not race.
    this.#agent = new this.#module.Agent({ keepAlive: true, timeout: 4000 });
    this.#target = { ...urlToHttpOptions(this.url), method: "POST", agent: this.#agent };
  }

  authorizationContext(): string | undefined {
    const { token } = this.#options;
    return typeof token === "function" ? token() : token;
  }

  request(request: JsonRpcRequest, options: SendOptions = {}): Promise<Reply> {
    const { maxMessageBytes = DEFAULT_MAX_MESSAGE_BYTES, onWire } = this.#options;
    const { onMessage } = options;
    return this.#post(request, options, (response) =>
      readReply(response, request.id, { maxMessageBytes, onWire, onMessage }),
    );
  }

  send(message: JsonRpcMessage, options: SendOptions = {}): Promise<void> {
    return this.#post(message, options, async (response) => {
      const { statusCode: status = 0, headers } = response.resume();
      if (status < 300) return;
      throw new ClientError("invalid", `The server answered HTTP ${status}`, { status, headers });
    });
  }

  /** A request to the endpoint with no body, such as the DELETE that ends a legacy session. */
  sendVerb(method: string, options: SendOptions = {}): Promise<number | undefined> {
    return this.#post(
      undefined,
      options,
      async (response) => response.destroy().statusCode,
      method,
    );
  }

  async close(): Promise<void> {
    this.#agent.destroy();
  }

  #post<Answer>(
    message: JsonRpcMessage | undefined,
    { signal, headers: extra }: SendOptions,
    read: (response: IncomingMessage) => Promise<Answer>,
    method = "POST",
  ): Promise<Answer> {
    const { onWire } = this.#options;
    let abort: () => void;
    return new Promise<Answer>((resolve, reject) => {
      signal?.throwIfAborted();
      const body = message && JSON.stringify(message);
      const headers = this.#headersFor(message, extra);
      onWire?.({
        direction: "sent",
        head: { line: `${method} ${this.url.pathname} HTTP/1.1`, headers: redact(headers) },
        body,
      });
      const outgoing = this.#module.request({ ...this.#target, method, headers }, (response) => {
        const line = `HTTP/1.1 ${response.statusCode} ${response.statusMessage}`;
        onWire?.({ direction: "received", head: { line, headers: response.headers } });
        read(response).then(resolve, reject);
      });
      // Hanging up is the cancellation (CAN-2).
      abort = () => {
        reject(signal?.reason);
        outgoing.destroy();
      };
      signal?.addEventListener("abort", abort);
      outgoing.on("error", (error) => reject(this.#explain(error)));
      outgoing.end(body);
    }).finally(() => abort && signal?.removeEventListener("abort", abort));
  }

  #headersFor(message: JsonRpcMessage | undefined, extra: SendOptions["headers"]) {
    const headers: Record<string, string> = {
      "Content-Type": "application/json",
      Accept: "application/json, text/event-stream",
      ...(message && !isResponse(message) && mirrorHeaders(message)),
    };
    const token = this.authorizationContext();
    if (token) headers.Authorization = `Bearer ${token}`;
    for (const [name, value] of Object.entries(extra ?? {})) {
      const known = Object.keys(headers).find((key) => key.toLowerCase() === name.toLowerCase());
      if (value === undefined) delete headers[known ?? name];
      else headers[known ?? name] = value;
    }
    return headers;
  }

  #explain({ code = "", message }: NodeJS.ErrnoException): ClientError {
    const { origin } = this.url;
    return NEVER_CONNECTED.includes(code)
      ? new ClientError("unreachable", `Cannot reach ${origin} (${code})`)
      : new ClientError("dropped", `The connection to ${origin} failed: ${message}`);
  }
}

function redact(headers: Record<string, string>): Record<string, string> {
  const shown = Object.entries(headers).map(([name, value]) => [
    name,
    name.toLowerCase() === "authorization" ? "Bearer $MCP_TOKEN" : value,
  ]);
  return Object.fromEntries(shown);
}
