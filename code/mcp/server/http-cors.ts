import type { IncomingMessage, ServerResponse } from "node:http";
import type { GuardOptions } from "./http-guards.ts";

/** Lets a page from a named origin call us. Returns true if this was a preflight, now answered. */
export function answerCors(
  request: IncomingMessage,
  response: ServerResponse,
  options: GuardOptions,
): boolean {
  const { origin, "access-control-request-headers": wanted = "" } = request.headers;
  if (origin === undefined || !options.allowedOrigins?.includes(origin)) return false;
  response.setHeader("Access-Control-Allow-Origin", origin);
  response.setHeader(
    "Access-Control-Expose-Headers",
    "WWW-Authenticate, Retry-After, Mcp-Session-Id",
  );
  response.setHeader("Vary", "Origin");
  if (request.method !== "OPTIONS") return false;
  response
    .writeHead(204, {
      "Access-Control-Allow-Methods": "POST",
      "Access-Control-Allow-Headers": wanted,
    })
    .end();
  return true;
}
