// node:http and node:net, for servers and clients that are all in this worker. Each request has a
// connection of its own, which is a pair of streams. No byte leaves the worker.
import { EventEmitter } from "node:events";
import type { IncomingHttpHeaders, OutgoingHttpHeaders, RequestOptions } from "node:http";
import { PassThrough, Writable } from "node:stream";
import { say } from "../../wording.ts";

const STATUS_TEXTS: Record<number, string> = {
  200: "OK",
  202: "Accepted",
  204: "No Content",
  302: "Found",
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  406: "Not Acceptable",
  413: "Payload Too Large",
  415: "Unsupported Media Type",
  429: "Too Many Requests",
  500: "Internal Server Error",
  502: "Bad Gateway",
  503: "Service Unavailable",
};
const LOOPBACK = ["127.0.0.1", "localhost"];

const servers = new Map<number, Server>();
let lastPort = 40_000;

const failure = (message: string, code: string): Error =>
  Object.assign(new Error(message), { code });

export class IncomingMessage extends PassThrough {
  readonly headers: IncomingHttpHeaders;
  readonly socket = { remoteAddress: "127.0.0.1" };
  statusCode?: number;
  statusMessage?: string;

  constructor(headers: OutgoingHttpHeaders) {
    super();
    const given = Object.entries(headers).filter(([, value]) => value !== undefined);
    this.headers = Object.fromEntries(
      given.map(([name, value]) => [name.toLowerCase(), [value].flat().join(", ").trim()]),
    );
    // As on Node, a cut connection is an error only for a reader who listens for one.
    this.on("error", () => {});
  }

  /** The connection is gone. A message that has arrived whole can still be read. */
  cut(): void {
    if (!this.writableEnded) this.destroy(failure("aborted", "ECONNRESET"));
  }
}

class ServerResponse extends Writable {
  statusCode = 200;
  headersSent = false;
  readonly #headers: OutgoingHttpHeaders = {};
  readonly #client: ClientRequest;
  #reply: IncomingMessage | undefined;

  constructor(client: ClientRequest) {
    super();
    this.#client = client;
  }

  setHeader(name: string, value: string): void {
    this.#headers[name] = value;
  }

  writeHead(statusCode: number, headers?: OutgoingHttpHeaders): this {
    Object.assign(this.#headers, headers);
    return Object.assign(this, { statusCode, headersSent: true });
  }

  flushHeaders(): IncomingMessage {
    if (this.#reply) return this.#reply;
    const { statusCode } = this;
    const reply = new IncomingMessage(this.#headers);
    Object.assign(reply, { statusCode, statusMessage: STATUS_TEXTS[statusCode] ?? "" });
    [this.#reply, this.headersSent] = [reply, true];
    setImmediate(() => this.#client.emit("response", reply));
    return reply;
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    this.flushHeaders().write(chunk, () => done());
  }

  override _final(done: () => void): void {
    this.flushHeaders().end();
    done();
  }

  override _destroy(_error: unknown, done: () => void): void {
    setImmediate(() =>
      this.#reply
        ? this.#reply.cut()
        : this.#client.emit("error", failure("socket hang up", "ECONNRESET")),
    );
    done();
  }
}

class ClientRequest extends Writable {
  readonly #request: IncomingMessage;
  readonly #response = new ServerResponse(this);
  #hasBody = false;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor({ hostname, host, port, method = "GET", path, headers, agent }: RequestOptions) {
    super({ autoDestroy: false, decodeStrings: false });
    const name = `${hostname ?? host}`;
    this.#request = new IncomingMessage({
      host: `${name}:${port}`,
      ...(headers as OutgoingHttpHeaders),
    });
    Object.assign(this.#request, { method, url: path });
    if (agent instanceof Agent) agent.keep(this, this.#response);
    this.#response.on("close", () => clearTimeout(this.#idleTimer));
    setImmediate(() => {
      const server = servers.get(Number(port));
      if (this.destroyed) return;
      if (!LOOPBACK.includes(name)) this.emit("error", new Error(say.example.noNetwork));
      else if (server) server.accept(this.#request, this.#response);
      else this.emit("error", failure(`connect ECONNREFUSED ${name}:${port}`, "ECONNREFUSED"));
    });
  }

  /** Calls `onIdle` when no part of the reply has come for so long. 0 means never. */
  setTimeout(ms: number, onIdle: () => void): void {
    if (ms === 0) return;
    const restart = (): void => {
      clearTimeout(this.#idleTimer);
      this.#idleTimer = setTimeout(onIdle, ms);
    };
    restart();
    // After the other listeners, because a listener for data makes the stream flow.
    this.on("response", (reply) => queueMicrotask(() => reply.on("data", restart)));
  }

  override _write(chunk: Buffer | string, _encoding: string, done: () => void): void {
    // Node writes the head in UTF-8 if the body starts with a string, and reads every head as Latin-1.
    if (!this.#hasBody && typeof chunk === "string") {
      const { headers } = this.#request;
      for (const [name, value] of Object.entries(headers))
        headers[name] = Buffer.from(`${value}`).toString("latin1");
    }
    this.#hasBody = true;
    this.#request.write(chunk);
    done();
  }

  override _final(done: () => void): void {
    this.#request.end();
    done();
  }

  override _destroy(_error: unknown, done: () => void): void {
    this.#request.cut();
    this.#response.destroy();
    done();
  }
}

export class Agent {
  readonly #open = new Set<ClientRequest>();

  keep(request: ClientRequest, until: ServerResponse): void {
    this.#open.add(request);
    until.on("close", () => this.#open.delete(request));
  }

  destroy(): void {
    for (const request of this.#open) request.destroy();
  }
}

export const globalAgent = new Agent();

export class Server extends EventEmitter {
  listening = false;
  #port = 0;
  readonly #open = new Set<ServerResponse>();

  listen(where: number | { port: number } = 0): this {
    const port = (typeof where === "number" ? where : where.port) || ++lastPort;
    if (servers.has(port)) {
      const taken = failure(`listen EADDRINUSE: address already in use ${port}`, "EADDRINUSE");
      setImmediate(() => this.emit("error", taken));
      return this;
    }
    [this.#port, this.listening] = [port, true];
    servers.set(port, this);
    setImmediate(() => this.emit("listening"));
    return this;
  }

  address(): { address: string; port: number } {
    return { address: "127.0.0.1", port: this.#port };
  }

  accept(request: IncomingMessage, response: ServerResponse): void {
    this.#open.add(response);
    response.on("close", () => this.#open.delete(response) && this.#closeIfDone());
    this.emit("request", request, response);
  }

  close(): this {
    if (this.listening) servers.delete(this.#port);
    this.listening = false;
    this.#closeIfDone();
    return this;
  }

  closeAllConnections(): void {
    for (const response of this.#open) response.destroy();
  }

  /** A connection ends with its reply, so none is ever idle. */
  closeIdleConnections(): void {}

  #closeIfDone(): void {
    if (!this.listening && this.#open.size === 0) setImmediate(() => this.emit("close"));
  }
}

export function createServer(...settingsAndListener: unknown[]): Server {
  const listener = settingsAndListener.at(-1);
  const server = new Server();
  return typeof listener === "function" ? server.on("request", listener as () => void) : server;
}

export function urlToHttpOptions({ hostname, port, pathname, search }: URL): RequestOptions {
  return { hostname, port: port || 80, path: pathname + search };
}

export function request(
  target: string | URL | RequestOptions,
  options?: RequestOptions,
  onResponse?: (response: IncomingMessage) => void,
): ClientRequest {
  const isUrl = typeof target === "string" || target instanceof URL;
  const outgoing = new ClientRequest({
    ...(isUrl ? urlToHttpOptions(new URL(target)) : target),
    ...options,
  });
  return onResponse ? outgoing.on("response", onResponse) : outgoing;
}
