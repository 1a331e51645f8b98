import { ErrorCode, quoted } from "../protocol/errors.ts";
import { isObject, type JsonObject, type JsonRpcNotification } from "../protocol/messages.ts";
import { MetaKey, metaOf, PROTOCOL_VERSION } from "../protocol/meta.ts";
import { checkNumbers } from "../protocol/options.ts";
import type {
  ClientCapabilities,
  Implementation,
  LogLevel,
  Progress,
  Result,
} from "../protocol/types.ts";
import { Deadline } from "./deadline.ts";
import { ClientError, isServerError, ServerError } from "./errors.ts";
import type { SendOptions, Transport } from "./transport.ts";

export interface RequesterOptions {
  info?: Implementation;
  capabilities?: ClientCapabilities;
  /** The modern versions that this client speaks, best first. */
  versions?: readonly string[];
  /** How long to wait for an answer, or for the next progress report. 60 seconds by default. */
  timeoutMs?: number;
  /** How long progress can keep a request alive past its timeout. 10 minutes in all by default. */
  maxTimeoutMs?: number;
  /** Requests and streams that may be open at once. 10,000 by default. */
  maxInFlight?: number;
}

export interface RequestOptions extends Pick<SendOptions, "signal" | "headers"> {
  timeoutMs?: number;
  onProgress?: (progress: Progress) => void;
  /** Asks for MCP log messages, which are deprecated. They arrive at `onNotification`. */
  logLevel?: LogLevel;
  onNotification?: (notification: JsonRpcNotification) => void;
}

/** Sends one request: a fresh id, fresh `_meta`, a timeout, and a retry if the version is refused. */
export class Requester {
  readonly #transport: Transport;
  readonly #options: RequesterOptions;
  readonly #versions: readonly string[];
  #version: string;
  #nextId = 1;
  #inFlight = 0;

  constructor(transport: Transport, options: RequesterOptions) {
    checkNumbers(options, { timeoutMs: 1, maxTimeoutMs: 1, maxInFlight: 1 });
    this.#transport = transport;
    this.#options = options;
    this.#versions = options.versions ?? [PROTOCOL_VERSION];
    this.#version = this.#versions[0] ?? PROTOCOL_VERSION;
  }

  async send(method: string, params: JsonObject, options: RequestOptions): Promise<Result> {
    try {
      return await this.#sendOnce(method, params, options);
    } catch (error) {
      if (!isServerError(error, ErrorCode.UnsupportedProtocolVersion)) throw error;
      const offered = isObject(error.data) ? [error.data.supported].flat() : [];
      const shared = this.#versions.find((version) => offered.includes(version));
      if (shared === undefined) {
        error.message += `: the server offers ${quoted(offered.join(", "))}, and this client speaks ${this.#versions.join(", ")}`;
        throw error;
      }
      this.#version = shared;
      return this.#sendOnce(method, params, options);
    }
  }

  async #sendOnce(method: string, params: JsonObject, options: RequestOptions): Promise<Result> {
    const { maxInFlight = 10_000, maxTimeoutMs = 600_000 } = this.#options;
    const { signal, headers, timeoutMs = this.#options.timeoutMs ?? 60_000 } = options;
    checkNumbers(options, { timeoutMs: 1 });
    signal?.throwIfAborted();
    if (this.#inFlight >= maxInFlight) {
      throw new ClientError("limit", `This client already has ${maxInFlight} requests open`);
    }
    const id = this.#nextId++;
    const _meta = this.#metaFor(id, params, options);

    const deadline = new Deadline(method, timeoutMs, signal);
    const isHeard = options.onProgress || options.onNotification;
    const onMessage = isHeard && listener(method, deadline, { timeoutMs, maxTimeoutMs }, options);
    this.#inFlight += 1;
    try {
      const reply = await this.#transport.request(
        { jsonrpc: "2.0", id, method, params: { ...params, _meta } },
        { signal: deadline.signal, headers, onMessage },
      );
      if (reply.message.error) throw new ServerError(reply.message.error, reply);
      return reply.message.result;
    } finally {
      this.#inFlight -= 1;
      deadline.clear();
    }
  }

  #metaFor(id: number, params: JsonObject, { onProgress, logLevel }: RequestOptions): JsonObject {
    const { info, capabilities = {} } = this.#options;
    // #region meta
    const meta: JsonObject = {
      ...metaOf(params),
      [MetaKey.protocolVersion]: this.#version,
      [MetaKey.clientCapabilities]: capabilities,
    };
    if (info) meta[MetaKey.clientInfo] = info;
    // #endregion
    if (onProgress) meta.progressToken = id;
    if (logLevel) meta[MetaKey.logLevel] = logLevel;
    return meta;
  }
}

/** Hears the notifications of one request. Two kinds change how long we wait for its answer. */
function listener(
  method: string,
  deadline: Deadline,
  { timeoutMs, maxTimeoutMs }: { timeoutMs: number; maxTimeoutMs: number },
  { onProgress, onNotification }: RequestOptions,
) {
  const totalMs = Math.max(timeoutMs, maxTimeoutMs);
  const endsAt = performance.now() + totalMs;
  return (message: JsonRpcNotification): void => {
    // A subscription is meant to stay open, so its timeout covers only the acknowledgement.
    const isAcknowledgement = message.method === "notifications/subscriptions/acknowledged";
    if (isAcknowledgement && method === "subscriptions/listen") {
      deadline.restart(Number.POSITIVE_INFINITY);
    }
    if (message.method === "notifications/progress" && onProgress) {
      const leftMs = endsAt - performance.now();
      if (leftMs < timeoutMs) deadline.restart(Math.max(0, leftMs), totalMs);
      else deadline.restart(timeoutMs);
      onProgress(message.params as unknown as Progress);
    }
    onNotification?.(message);
  };
}
