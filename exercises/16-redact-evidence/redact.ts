import { todo } from "mcp-workbook/todo";

export type Json =
  string | number | boolean | null | Json[] | { [key: string]: Json };

export interface Side {
  headers: Record<string, string>;
  /** Parsed if it was JSON, text if it was not, and null if there was none. */
  body: Json;
}

export interface Evidence {
  url: string;
  status: number;
  request: Side;
  response: Side;
}

export const SAFE_HEADERS = new Set([
  "accept",
  "content-type",
  "mcp-method",
  "mcp-protocol-version",
]);

/** Each path is the keys that lead to a value, joined by dots. Arrays add nothing to a path. */
export const SAFE_PATHS = new Set([
  "jsonrpc",
  "id",
  "method",
  "params.name",
  "params._meta.io.modelcontextprotocol/protocolVersion",
  "result.resultType",
  "result.isError",
  "result.content.type",
  "error.code",
  "error.data.supported",
]);

export function redact(evidence: Evidence): Evidence {
  return todo("keep what is listed as safe, and mask the rest");
}
