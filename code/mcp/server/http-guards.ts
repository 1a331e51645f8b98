import type { IncomingMessage } from "node:http";
import { ErrorCode, McpError, quoted } from "../protocol/errors.ts";
import { mediaTypeOf } from "../protocol/headers.ts";

export interface GuardOptions {
  /** Exact origins, such as "https://app.example". These also get CORS. By default, loopback pages, with no CORS. */
  allowedOrigins?: readonly string[];
  /** Host names with no port, besides the loopback ones. */
  allowedHosts?: readonly string[];
}

// Anchored at both ends: "localhost.attacker.example" starts with "localhost" too.
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
const LOOPBACK_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/** Stops a web page from reaching a local server through DNS rebinding (HTTP-5). */
export function checkOriginAndHost({ headers }: IncomingMessage, options: GuardOptions): void {
  const { origin, host = "" } = headers;
  // Programs other than browsers send no Origin, and they are served.
  if (origin !== undefined) {
    const isAllowed = options.allowedOrigins?.includes(origin) ?? LOOPBACK_ORIGIN.test(origin);
    if (!isAllowed)
      throw new McpError(ErrorCode.Refused, `Origin ${quoted(origin)} is not allowed`);
  }
  if (LOOPBACK_HOST.test(host)) return;
  if (!options.allowedHosts?.includes(host.replace(/:\d+$/, "").toLowerCase())) {
    throw new McpError(ErrorCode.Refused, `Host ${quoted(host)} is not allowed`);
  }
}

export function checkVerb({ method }: IncomingMessage): void {
  if (method === "POST") return;
  const details = { status: 405, headers: { Allow: "POST" } };
  throw new McpError(ErrorCode.InvalidRequest, "The MCP endpoint takes only POST", details);
}

export function checkContentType({ headers }: IncomingMessage): void {
  if (mediaTypeOf(headers["content-type"]) === "application/json") return;
  const message = "Content-Type must be application/json";
  throw new McpError(ErrorCode.InvalidRequest, message, { status: 415 });
}
