import { ErrorCode, McpError } from "./errors.ts";
import {
  isObject,
  isRequestId,
  type JsonObject,
  type JsonRpcRequest,
  type RequestId,
} from "./messages.ts";
import {
  type ClientCapabilities,
  type Implementation,
  LOG_LEVELS,
  type LogLevel,
} from "./types.ts";

export const PROTOCOL_VERSION = "2026-07-28";

// #region keys
export const MetaKey = {
  protocolVersion: "io.modelcontextprotocol/protocolVersion",
  clientCapabilities: "io.modelcontextprotocol/clientCapabilities",
  clientInfo: "io.modelcontextprotocol/clientInfo",
  serverInfo: "io.modelcontextprotocol/serverInfo",
  logLevel: "io.modelcontextprotocol/logLevel",
  subscriptionId: "io.modelcontextprotocol/subscriptionId",
} as const;
// #endregion

export interface RequestMeta extends JsonObject {
  [MetaKey.protocolVersion]: string;
  [MetaKey.clientCapabilities]: ClientCapabilities;
  [MetaKey.clientInfo]?: Implementation;
  [MetaKey.logLevel]?: LogLevel;
  progressToken?: RequestId;
}

/** The `_meta` of any params or result, unchecked, and empty if there is none. */
export function metaOf(holder: JsonObject | undefined): JsonObject {
  return isObject(holder?._meta) ? holder._meta : {};
}

// #region read-meta
export function readRequestMeta(params?: JsonObject): RequestMeta {
  const meta = metaOf(params);
  if (typeof meta[MetaKey.protocolVersion] !== "string") {
    throw malformed(MetaKey.protocolVersion, "a string");
  }
  if (!isObject(meta[MetaKey.clientCapabilities])) {
    throw malformed(MetaKey.clientCapabilities, "an object");
  }
  checkOptionalKeys(meta);
  return meta as RequestMeta;
}
// #endregion

function checkOptionalKeys(meta: JsonObject): void {
  const info = meta[MetaKey.clientInfo];
  const isInfo =
    isObject(info) && typeof info.name === "string" && typeof info.version === "string";
  if (info !== undefined && !isInfo) {
    throw malformed(MetaKey.clientInfo, "an object with a name and a version");
  }
  const level = meta[MetaKey.logLevel];
  if (level !== undefined && !LOG_LEVELS.includes(level as LogLevel)) {
    throw malformed(MetaKey.logLevel, `one of ${LOG_LEVELS.join(", ")}`);
  }
  if (meta.progressToken !== undefined && !isRequestId(meta.progressToken)) {
    throw malformed("progressToken", "a string or an integer");
  }
}

function malformed(key: string, shape: string): McpError {
  return new McpError(ErrorCode.InvalidParams, `_meta needs ${key} as ${shape}`, { status: 400 });
}

/** A request with the least `_meta` that a server accepts. Keys in `params._meta` win. */
export function modernRequest(
  id: RequestId,
  method: string,
  params: JsonObject = {},
  capabilities: ClientCapabilities = {},
): JsonRpcRequest {
  const _meta = {
    [MetaKey.protocolVersion]: PROTOCOL_VERSION,
    [MetaKey.clientCapabilities]: capabilities,
    ...metaOf(params),
  };
  return { jsonrpc: "2.0", id, method, params: { ...params, _meta } };
}
