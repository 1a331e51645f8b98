import {
  type CacheHints,
  canonicalJson,
  type JsonObject,
  type Result,
} from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

/** Sends one request with a user's token. It rejects on an error response. */
export type Send = (
  method: string,
  params: JsonObject,
  token: string | undefined,
) => Promise<Result & Partial<CacheHints>>;

const CACHEABLE = new Set([
  "server/discover",
  "tools/list",
  "prompts/list",
  "resources/list",
  "resources/templates/list",
  "resources/read",
]);

/** `now` gives the time in milliseconds. */
export function withCache(send: Send, now: () => number): Send {
  return async (method, params, token) => {
    return todo("answer from the cache, or send and keep the result");
  };
}
