import { ClientError, ServerError } from "../client/errors.ts";
import { HttpTransport } from "../client/http.ts";
import { answer, type RoundOptions } from "../client/rounds.ts";
import type { SendOptions, Transport } from "../client/transport.ts";
import { ErrorCode, McpError, quoted } from "../protocol/errors.ts";
import {
  isRequest,
  type JsonObject,
  type JsonRpcNotification,
  type JsonRpcRequest,
  notification,
  type Reply,
} from "../protocol/messages.ts";
import { MetaKey, metaOf } from "../protocol/meta.ts";
import type { Implementation } from "../protocol/types.ts";
import { KNOWN_LEGACY_VERSIONS, LEGACY_RESOURCE_NOT_FOUND, LEGACY_VERSION } from "./versions.ts";

export interface SessionOptions extends RoundOptions {
  info?: Implementation;
  timeoutMs?: number;
}

const NO_MIRRORING = { "Mcp-Method": undefined, "Mcp-Name": undefined };
const MODERN_KEYS: string[] = Object.values(MetaKey);

/** A legacy connection that takes modern requests, so that the client above knows only one era. */
export class LegacySession {
  readonly #transport: Transport;
  readonly #options: SessionOptions;
  #initialized: JsonObject = {};
  #headers: SendOptions["headers"] = NO_MIRRORING;

  constructor(transport: Transport, options: SessionOptions) {
    this.#transport = transport;
    this.#options = options;
  }

  get hasId(): boolean {
    return this.#headers?.["Mcp-Session-Id"] !== undefined;
  }

  async initialize(signal: AbortSignal): Promise<this> {
    const { capabilities = {}, info = { name: "mcp-workbook", version: "1.0.0" } } = this.#options;
    const params = { protocolVersion: LEGACY_VERSION, capabilities, clientInfo: info };
    const reply = await this.#transport.request(
      { jsonrpc: "2.0", id: "initialize", method: "initialize", params },
      { signal, headers: this.#headers },
    );
    const { result, error } = reply.message;
    if (error) throw new ServerError(error, reply);
    const version = String(result.protocolVersion);
    if (!KNOWN_LEGACY_VERSIONS.includes(version)) {
      throw new ClientError("invalid", `The server offers an unknown version, ${quoted(version)}`);
    }
    this.#initialized = result;
    this.#headers = {
      ...NO_MIRRORING,
      "MCP-Protocol-Version": version,
      "Mcp-Session-Id": reply.headers?.["mcp-session-id"]?.toString(),
    };
    await this.#send(notification("notifications/initialized", {}), signal);
    return this;
  }

  async request(request: JsonRpcRequest, options: SendOptions): Promise<Reply> {
    const { id, method } = request;
    if (method === "server/discover") {
      return { message: { jsonrpc: "2.0", id, result: this.#asDiscovery() } };
    }
    const onMessage: SendOptions["onMessage"] = (message) =>
      isRequest(message) ? this.serve(message) : options.onMessage?.(message);
    try {
      const reply = await this.#transport.request(withoutModernMeta(request), {
        signal: options.signal,
        headers: this.#headers,
        onMessage,
      });
      const { error } = reply.message;
      if (error?.code === LEGACY_RESOURCE_NOT_FOUND && method === "resources/read") {
        error.code = ErrorCode.InvalidParams;
      }
      return reply;
    } catch (error) {
      // In the legacy era, hanging up does not cancel.
      if (options.signal?.aborted && this.#transport.kind === "http") {
        this.#send(notification("notifications/cancelled", { requestId: id })).catch(() => {});
      }
      throw error;
    }
  }

  /** Legacy servers send requests of their own. */
  serve(message: JsonRpcNotification | JsonRpcRequest): void {
    if (!isRequest(message)) return;
    const { id, method } = message;
    const refusal = new McpError(ErrorCode.MethodNotFound, `This client cannot answer ${method}`);
    (method === "ping" ? Promise.resolve({}) : answer(message, this.#options))
      .then(
        (result) => this.#send({ jsonrpc: "2.0", id, result }),
        () => this.#send(refusal.toReply(id).message),
      )
      .catch(() => {});
  }

  async end(): Promise<void> {
    if (!this.hasId || !(this.#transport instanceof HttpTransport)) return;
    const options = { headers: this.#headers, signal: AbortSignal.timeout(1000) };
    await this.#transport.sendVerb("DELETE", options).catch(() => {});
  }

  #send(message: Parameters<Transport["send"]>[0], signal?: AbortSignal): Promise<void> {
    return this.#transport.send(message, { headers: this.#headers, signal });
  }

  #asDiscovery(): JsonObject {
    const { protocolVersion, capabilities, instructions, serverInfo } = this.#initialized;
    const _meta = { [MetaKey.serverInfo]: serverInfo };
    return { supportedVersions: [protocolVersion], capabilities, instructions, _meta };
  }
}

function withoutModernMeta(request: JsonRpcRequest): JsonRpcRequest {
  const kept = Object.entries(metaOf(request.params)).filter(([key]) => !MODERN_KEYS.includes(key));
  const _meta = kept.length > 0 ? Object.fromEntries(kept) : undefined;
  return { ...request, params: { ...request.params, _meta } };
}
