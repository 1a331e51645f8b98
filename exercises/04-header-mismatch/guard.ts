import {
  decodeHeaderValue,
  ErrorCode,
  type JsonRpcRequest,
  MetaKey,
  metaOf,
  type Reply,
  targetOf,
} from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

/** Gives the refusal to send, or undefined if the request may go on. */
export function checkHeaders(
  headers: Record<string, string>,
  request: JsonRpcRequest,
): Reply | undefined {
  return todo("compare the mirrored headers with the body");
}
