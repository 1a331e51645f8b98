import { unlessAborted } from "../client/abort.ts";
import { type ClientOptions, McpClient } from "../client/client.ts";
import { ClientError, ServerError } from "../client/errors.ts";
import { StdioTransport } from "../client/stdio.ts";
import type { SendOptions, Transport } from "../client/transport.ts";
import type { JsonRpcRequest, Reply } from "../protocol/messages.ts";
import { MetaKey, modernRequest } from "../protocol/meta.ts";
import { type Era, eraOfFailure, eraOfReply } from "./detect.ts";
import { LegacySession, type SessionOptions } from "./session.ts";
import { MODERN_ERROR_CODES } from "./versions.ts";

export interface DualEraOptions extends SessionOptions {
  /** How long a stdio server may stay silent before it is taken for legacy. 3 seconds by default. */
  probeTimeoutMs?: number;
}

/** A client for servers of either era. */
export function dualEraClient(transport: Transport, options: ClientOptions & DualEraOptions = {}) {
  return new McpClient(new DualEraTransport(transport, options), options);
}

/** Finds the era once (ERA-5). Modern traffic then passes untouched, and legacy is translated. */
export class DualEraTransport implements Transport {
  readonly kind: Transport["kind"];
  readonly #transport: Transport;
  readonly #options: DualEraOptions;
  /** Resolves to undefined for a modern server. */
  #opening: Promise<LegacySession | undefined> | undefined;
  #session: LegacySession | undefined;

  constructor(transport: Transport, options: DualEraOptions = {}) {
    this.kind = transport.kind;
    this.#transport = transport;
    this.#options = options;
    if (transport instanceof StdioTransport) {
      transport.onUnclaimed = (message) => this.#session?.serve(message);
      transport.onExit = () => this.#forget();
    }
  }

  async era(): Promise<Era> {
    return (await this.#open()) ? "legacy" : "modern";
  }

  async request(request: JsonRpcRequest, options: SendOptions = {}): Promise<Reply> {
    const session = await unlessAborted(this.#open(), options.signal);
    if (!session) return this.#transport.request(request, options);

    const attempt = session.request(request, options);
    const { status } = await attempt.catch((error) => error ?? {});
    if (status !== 404 || !session.hasId) return attempt;
    // The server has forgotten the session, so it did not run the request (ERA-11).
    if (session === this.#session) this.#forget();
    const renewed = await unlessAborted(this.#open(), options.signal);
    return (renewed ?? this.#transport).request(request, options);
  }

  send(...args: Parameters<Transport["send"]>): Promise<void> {
    return this.#transport.send(...args);
  }

  authorizationContext(): string | undefined {
    return this.#transport.authorizationContext?.();
  }

  async close(): Promise<void> {
    await this.#session?.end();
    await this.#transport.close();
  }

  #forget(): void {
    if (!this.#session) return;
    this.#session = undefined;
    this.#opening = undefined;
  }

  #open(): Promise<LegacySession | undefined> {
    this.#opening ??= this.#detect().then(
      (session) => {
        this.#session = session;
        return session;
      },
      (error) => {
        this.#opening = undefined;
        throw error;
      },
    );
    return this.#opening;
  }

  async #detect(): Promise<LegacySession | undefined> {
    const { probeTimeoutMs = 3000, timeoutMs = 60_000 } = this.#options;
    const overHttp = this.kind === "http";
    const deadline = new AbortController();
    const timer = setTimeout(() => {
      deadline.abort(new ClientError("timeout", `No answer from the server in ${timeoutMs} ms`));
    }, timeoutMs).unref();

    // The probe stays open after its time is up, in case the server was only slow to start.
    let answeredAs: Era | undefined;
    const probe = this.#transport
      .request(this.#probe(), { signal: deadline.signal })
      .then(eraOfReply, (error) => eraOfFailure(error, overHttp))
      .then((era) => {
        answeredAs = era;
        return era;
      });
    try {
      const era = await (overHttp ? probe : within(probe, probeTimeoutMs));
      if (era === "modern") return undefined;
      const initialize = () =>
        new LegacySession(this.#transport, this.#options).initialize(deadline.signal);
      return await initialize().catch((error) => {
        // A slow starter that exits on the probe takes this request with it. Start it once more.
        if (era === undefined && error.kind === "dropped") return initialize();
        throw error;
      });
    } catch (error) {
      if (!(error instanceof ServerError) || overHttp) throw error;
      if (MODERN_ERROR_CODES.includes(error.code)) return undefined;
      if ((answeredAs ?? (await within(probe, probeTimeoutMs))) === "modern") return undefined;
      throw error;
    } finally {
      // A probe that is still open is left to the deadline.
      if (answeredAs) clearTimeout(timer);
    }
  }

  #probe(): JsonRpcRequest {
    const { info, capabilities = {} } = this.#options;
    const params = { _meta: { [MetaKey.clientInfo]: info } };
    return modernRequest("probe", "server/discover", params, capabilities);
  }
}

function within<Value>(promise: Promise<Value>, ms: number): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
