import type { WireEvent } from "../mcp/client/transport.ts";
import { safe } from "../terminal/style.ts";

/** A POSIX shell command that sends the same request. The token stays in its variable. */
export function curlCommand(url: URL | string, { head, body = "" }: WireEvent): string {
  const headers = Object.entries(head?.headers ?? {}).map(([name, value]) => {
    if (name.toLowerCase() === "authorization") return '-H "Authorization: Bearer $MCP_TOKEN"';
    // To curl, "Name:" removes a header, and "Name;" sends an empty one.
    return `-H ${shellQuoted(value === "" ? `${name};` : `${name}: ${value}`)}`;
  });
  const parts = [
    `curl -sS -g ${shellQuoted(String(url))}`,
    ...headers,
    `--data-raw ${shellQuoted(body)}`,
  ];
  return parts.join(" \\\n  ");
}

function shellQuoted(text: string): string {
  return `'${safe(text).replaceAll("'", "'\\''")}'`;
}
