import { createRequire } from "node:module";
import { type JsonObject, mirrorHeaders, modernRequest } from "../../mcp/protocol/index.ts";

const autocannon = createRequire(import.meta.url)("autocannon");

export const ADD = { name: "add", arguments: { a: 2, b: 3 } };

/** Requests a second over 32 connections, for a bounded time. Any wrong answer is an error. */
export async function load(
  url: string,
  params: JsonObject,
  expected: string,
  { seconds = 4, token = "" } = {},
) {
  const request = modernRequest(1, "tools/call", params);
  const headers = {
    "Content-Type": "application/json",
    Accept: "application/json, text/event-stream",
    ...mirrorHeaders(request),
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const options = {
    url,
    method: "POST",
    headers,
    body: JSON.stringify(request),
    connections: 32,
    timeout: 60,
  };
  const result = await autocannon({
    ...options,
    duration: seconds,
    verifyBody: (body: string) => body.includes(expected),
  });
  if (result.errors + result.non2xx + result.mismatches > 0)
    throw new Error(`${url} gave wrong answers`);
  return result.requests.total / result.duration;
}
