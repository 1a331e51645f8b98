import {
  type ClientCapabilities,
  type Implementation,
  type JsonObject,
  type JsonRpcRequest,
  MetaKey,
  metaOf,
} from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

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
  return todo("return a request with a new id, and _meta inside its params");
}
