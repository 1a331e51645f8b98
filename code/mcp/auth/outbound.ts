import * as oauth from "oauth4webapi";
import { quoted } from "../protocol/errors.ts";

const TIMEOUT_MS = 10_000;
const MAX_BYTES = 1024 * 1024;

export function isLoopback({ hostname }: URL): boolean {
  return ["localhost", "127.0.0.1", "[::1]"].includes(hostname);
}

/**
 * These URLs come from other parties. They have to be HTTPS, and may point at this machine only
 * if the party that named them is on this machine too.
 */
export function secureUrl(text: unknown, namedBy?: URL): URL {
  const url = typeof text === "string" && URL.canParse(text) ? new URL(text) : undefined;
  const isAllowed =
    url && isLoopback(url)
      ? /^https?:$/.test(url.protocol) && (!namedBy || isLoopback(namedBy))
      : url?.protocol === "https:";
  if (url && isAllowed) return url;
  throw new Error(`${quoted(String(text))} is not an https URL, or an allowed loopback one`);
}

/** A fetch with limits on time and size, which follows no redirect. */
export async function boundedFetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { ...init, signal, redirect: "manual" }).catch((cause) => {
    throw new Error(`Cannot reach ${new URL(url).origin}`, { cause });
  });
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    length += chunk.length;
    if (length > MAX_BYTES) throw new Error(`${new URL(url).origin} sent over ${MAX_BYTES} bytes`);
    chunks.push(chunk);
  }
  return new Response(length > 0 ? Buffer.concat(chunks) : null, response);
}

/** For oauth4webapi. Its own HTTPS check is off because `secureUrl` has seen every endpoint. */
export const OAUTH_OPTIONS = {
  [oauth.allowInsecureRequests]: true,
  [oauth.customFetch]: (url: string, init: object) => boundedFetch(url, init),
};

/** The library's version also escapes "-" and "_", which some issuers do not unescape. */
export function basicCredentials(secret: string): oauth.ClientAuth {
  return (_server, { client_id }, _body, headers) => {
    const pair = `${encodeURIComponent(client_id)}:${encodeURIComponent(secret)}`;
    headers.set("authorization", `Basic ${Buffer.from(pair).toString("base64")}`);
  };
}
