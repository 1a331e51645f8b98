import { conceal } from "../mcp/client/conceal.ts";
import { TOKEN_LABEL } from "../mcp/client/http-head.ts";
import { LEGACY_VERSION } from "../mcp/legacy/versions.ts";
import {
  ClientError,
  HttpTransport,
  type SendOptions,
  type StdioTransport,
  type Target,
  transportFor,
  type WireEvent,
} from "../mcp/node/client.ts";
import {
  ErrorCode,
  type HttpHeaders,
  isObject,
  type JsonObject,
  type JsonRpcError,
  type JsonRpcRequest,
  type JsonRpcResponse,
  MetaKey,
  metaOf,
  modernRequest,
} from "../mcp/protocol/index.ts";

/** One thing that was sent, and all that came back for it. Nothing in it is trusted. */
export interface Attempt {
  method: string;
  id?: unknown;
  startedAt: number;
  bytes: number;
  events: WireEvent[];
  /** Each body that came back, as JSON if it is JSON. */
  received: unknown[];
  status?: number;
  headers?: HttpHeaders;
  result?: JsonObject;
  error?: JsonRpcError;
  /** Why no valid response came. */
  failure?: ClientError;
}

export interface ConnectionOptions {
  timeoutMs: number;
  log: Attempt[];
}

interface AskOptions extends Pick<SendOptions, "headers"> {
  id?: string | number;
  /** For a stream that is meant to stay open. */
  stopAtFirstMessage?: boolean;
}

const CLIENT_INFO = { name: "mcp-workbook-probe", version: "1.0.0" };
const NO_MIRRORING = { "Mcp-Method": undefined, "Mcp-Name": undefined };
const MAX_MESSAGE_BYTES = 8 * 1024 * 1024;
const MAX_EVENTS = 200;
const MAX_UNANSWERED = 4;
const MAX_TOTAL_TIMEOUTS = 15;
const MAX_TOTAL_BYTES = 128 * 1024 * 1024;

/** The server was too slow, or sent too much. Nothing more is sent to it. */
export class GaveUp extends Error {}

/** Sends whatever it is told to, right or wrong, and records it all. */
export class Connection {
  readonly transport: HttpTransport | StdioTransport;
  /** Lines on stdout that were not JSON objects. */
  readonly strayLines: string[] = [];
  readonly #options: ConnectionOptions;
  readonly #target: Target;
  readonly #token: string | undefined;
  #answerer: HttpTransport | StdioTransport | undefined;
  #current: { attempt: Attempt; stop: AbortController } | undefined;
  #nextId = 1;
  /** Set while this is a legacy session. */
  #sessionHeaders: SendOptions["headers"];

  constructor(target: Target, options: ConnectionOptions) {
    this.#options = options;
    this.#target = target;
    this.transport = transportFor(target, {
      maxMessageBytes: MAX_MESSAGE_BYTES,
      onWire: (event) => this.#record(event),
      onWarning() {},
      onStderr() {},
    });
    this.#token =
      this.transport instanceof HttpTransport ? this.transport.authorizationContext() : undefined;
  }

  get isLegacy(): boolean {
    return this.#sessionHeaders !== undefined;
  }

  /** A valid request of this connection's era. A key in `params._meta` that is undefined is left out. */
  ask(method: string, params: JsonObject = {}, options: AskOptions = {}): Promise<Attempt> {
    const id = options.id ?? this.#nextId++;
    if (this.isLegacy) {
      const headers = { ...this.#sessionHeaders, ...options.headers };
      return this.#askAsIs({ jsonrpc: "2.0", id, method, params }, { ...options, headers });
    }
    const _meta = { [MetaKey.clientInfo]: CLIENT_INFO, ...metaOf(params) };
    return this.#askAsIs(modernRequest(id, method, { ...params, _meta }), options);
  }

  /** Opens as a legacy client would, and ends the session if that made one. */
  async initialize(): Promise<Attempt> {
    const attempt = await this.#askToInitialize({});
    const session = attempt.headers?.["mcp-session-id"]?.toString();
    if (session) await this.sendVerb("DELETE", { "Mcp-Session-Id": session });
    return attempt;
  }

  /** Makes this a legacy session, if the server agrees. It claims every capability, to see which are used. */
  async openSession(): Promise<Attempt> {
    const attempt = await this.#askToInitialize({ roots: {}, sampling: {}, elicitation: {} });
    const version = attempt.result?.protocolVersion;
    if (typeof version !== "string") return attempt;
    this.#sessionHeaders = {
      ...NO_MIRRORING,
      // The version that the server named may not be a legal header value.
      "MCP-Protocol-Version": /^[!-~]+$/.test(version) ? version : LEGACY_VERSION,
      "Mcp-Session-Id": attempt.headers?.["mcp-session-id"]?.toString(),
    };
    await this.notify("notifications/initialized");
    return attempt;
  }

  async close(): Promise<void> {
    const headers = this.#sessionHeaders;
    if (headers?.["Mcp-Session-Id"] && this.transport.kind === "http") {
      const signal = AbortSignal.timeout(1000);
      await this.transport.sendVerb("DELETE", { headers, signal }).catch(() => {});
    }
    await this.transport.close();
    await this.#answerer?.close();
  }

  #askToInitialize(capabilities: JsonObject): Promise<Attempt> {
    const params = { protocolVersion: LEGACY_VERSION, capabilities, clientInfo: CLIENT_INFO };
    const request = { jsonrpc: "2.0", id: "initialize", method: "initialize", params } as const;
    return this.#askAsIs(request, { headers: NO_MIRRORING });
  }

  #askAsIs(
    request: JsonRpcRequest,
    { headers, stopAtFirstMessage }: AskOptions = {},
  ): Promise<Attempt> {
    return this.#attempt(request, async (attempt, signal, stop) => {
      const onMessage = stopAtFirstMessage ? stop : undefined;
      // On stdio, a message with no subscription id reaches no request.
      if (this.transport.kind === "stdio") this.transport.onUnclaimed = onMessage;
      const { message } = await this.transport.request(request, { signal, headers, onMessage });
      Object.assign(attempt, { result: message.result, error: message.error });
    });
  }

  notify(method: string): Promise<Attempt> {
    const params = this.isLegacy ? {} : modernRequest(0, method).params;
    const message = { jsonrpc: "2.0", method, params } as const;
    const headers = this.#sessionHeaders;
    return this.#attempt(message, (_attempt, signal) =>
      this.transport.send(message, { signal, headers }),
    );
  }

  sendVerb(verb: string, more?: SendOptions["headers"]): Promise<Attempt> {
    const headers = { ...this.#sessionHeaders, ...more };
    return this.#attempt({ method: verb }, async (_attempt, signal) => {
      if (this.transport.kind === "http") await this.transport.sendVerb(verb, { signal, headers });
    });
  }

  /** A legacy server waits for an answer to its own requests. The probe has no user and no model. */
  #turnDown({ id, method }: JsonRpcRequest): void {
    const results = new Map<string, JsonObject>([
      ["ping", {}],
      ["elicitation/create", { action: "decline" }],
    ]);
    const result = results.get(method);
    const error = { code: ErrorCode.MethodNotFound, message: "The probe cannot answer that" };
    const response = { jsonrpc: "2.0", id, ...(result ? { result } : { error }) } as const;
    // The answer's own 202 must not be recorded as the status of the open request.
    this.#answerer ??=
      this.transport.kind === "http" ? transportFor(this.#target, {}) : this.transport;
    this.#answerer
      .send(response as JsonRpcResponse, { headers: this.#sessionHeaders })
      .catch(() => {});
  }

  /** A server can echo the token, and the report must not. */
  redact(text: string): string {
    return conceal(text, this.#token, TOKEN_LABEL);
  }

  async #attempt(
    { method, id }: Pick<Attempt, "method" | "id">,
    run: (attempt: Attempt, signal: AbortSignal, stop: () => void) => Promise<void>,
  ): Promise<Attempt> {
    const { timeoutMs, log } = this.#options;
    const obstacle = exhaustion(log, timeoutMs);
    if (obstacle) throw new GaveUp(`The probe stopped early: ${obstacle}.`);
    const attempt: Attempt = {
      method,
      id,
      events: [],
      received: [],
      bytes: 0,
      startedAt: performance.now(),
    };
    const stop = new AbortController();
    // The first answer on stdio gets longer, because the program has to start.
    const waitMs = this.transport.kind === "stdio" && !this.#current ? 3 * timeoutMs : timeoutMs;
    const timeOut = (): void =>
      stop.abort(new ClientError("timeout", `No answer in ${waitMs / 1000} seconds`));
    const timer = setTimeout(timeOut, waitMs);
    this.#current = { attempt, stop };
    log.push(attempt);
    try {
      await run(attempt, stop.signal, () => stop.abort("enough"));
    } catch (error) {
      if (error instanceof ClientError) attempt.failure = error;
      else if (error !== "enough") throw error;
    }
    clearTimeout(timer);
    return attempt;
  }

  #record(event: WireEvent): void {
    if (!this.#current) return;
    const { attempt, stop } = this.#current;
    if (attempt.events.length >= MAX_EVENTS || attempt.bytes > 2 * MAX_MESSAGE_BYTES) {
      return stop.abort(
        new ClientError("limit", "The server sent a flood of messages, and no answer"),
      );
    }
    attempt.bytes += event.body?.length ?? 0;
    attempt.events.push(event);
    if (event.direction === "sent") return;
    if (event.head) {
      attempt.status = Number(event.head.line.split(" ")[1]);
      attempt.headers = event.head.headers;
    }
    if (!event.body) return;
    const value = parseLeniently(event.body);
    if (this.isLegacy && isServerRequest(value)) this.#turnDown(value as JsonRpcRequest);
    if (isObject(value) || this.transport.kind === "http") attempt.received.push(value);
    else if (this.strayLines.length < 5) this.strayLines.push(event.body);
  }
}

export function isServerRequest(value: unknown): boolean {
  return isObject(value) && typeof value.method === "string" && "id" in value;
}

function exhaustion(log: Attempt[], timeoutMs: number): string | undefined {
  const unanswered = log.filter(({ failure }) => failure && failure.kind !== "invalid");
  if (unanswered.length >= MAX_UNANSWERED) {
    return `${MAX_UNANSWERED} requests got no answer. The last: ${unanswered.at(-1)?.failure?.message}`;
  }
  if (log.reduce((sum, { bytes }) => sum + bytes, 0) > MAX_TOTAL_BYTES)
    return "the server sent over 128 MB";
  const elapsed = performance.now() - (log[0]?.startedAt ?? Number.POSITIVE_INFINITY);
  return elapsed > MAX_TOTAL_TIMEOUTS * timeoutMs
    ? "the server is too slow. Raise --timeout"
    : undefined;
}

function parseLeniently(text: string): unknown {
  try {
    const value = JSON.parse(text);
    // What nests too deeply to be written out again stays text.
    return JSON.stringify(value) && value;
  } catch {
    return text;
  }
}
