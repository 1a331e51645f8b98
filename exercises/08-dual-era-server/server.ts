import {
  invalidParams,
  isObject,
  type JsonObject,
  type JsonRpcRequest,
  type JsonRpcResponse,
  MetaKey,
  metaOf,
  PROTOCOL_VERSION,
} from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

export type Handler = (request: JsonRpcRequest) => Promise<JsonRpcResponse>;

const SERVER_INFO = { name: "demo-server", version: "1.0.0" };
const CAPABILITIES = { tools: {} };
/** The legacy versions that this server speaks, newest first. */
const LEGACY_VERSIONS = ["2025-11-25", "2025-06-18"];

export function serveBothEras(modern: Handler): Handler {
  return async (request) => {
    return todo("choose this request's era, and answer it or pass it on");
  };
}
