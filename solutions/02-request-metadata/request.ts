// <solution>
import { randomUUID } from "node:crypto";
// </solution>
import {
  type ClientCapabilities,
  type Implementation,
  type JsonObject,
  type JsonRpcRequest,
  MetaKey,
  metaOf,
} from "mcp-workbook/protocol";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

export interface ClientSettings {
  /** The protocol version. The program's own version is in `info`. */
  version: string;
  capabilities: ClientCapabilities;
  info: Implementation;
}

export function buildRequest(
  client: ClientSettings,
  method: string,
  params: JsonObject = {},
): JsonRpcRequest {
  // <solution>
  const _meta = {
    // The caller's keys go first, so that they cannot override the protocol's.
    ...metaOf(params),
    [MetaKey.protocolVersion]: client.version,
    [MetaKey.clientCapabilities]: client.capabilities,
    [MetaKey.clientInfo]: client.info,
  };
  return {
    jsonrpc: "2.0",
    id: randomUUID(),
    method,
    params: { ...params, _meta },
  };
  // <stub>
  //| return todo("return a request with a new id, and _meta inside its params");
  // </solution>
}
