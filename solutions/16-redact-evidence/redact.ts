// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
//|
// </solution>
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
  // <solution>
  const { origin, pathname } = new URL(evidence.url);
  // Built from named parts, so that a field which a recorder adds later is left out.
  return {
    url: origin + pathname,
    status: evidence.status,
    request: redactSide(evidence.request),
    response: redactSide(evidence.response),
  };
  // <stub>
  //| return todo("keep what is listed as safe, and mask the rest");
  // </solution>
}
// <solution>

function redactSide({ headers, body }: Side): Side {
  return {
    headers: mapValues(headers, (value, name) =>
      SAFE_HEADERS.has(name.toLowerCase()) ? value : "[redacted]",
    ),
    body: mask(body, []),
  };
}

function mask(value: Json, path: string[]): Json {
  if (value === null) return null;
  if (Array.isArray(value)) return value.map((item) => mask(item, path));
  // Even at a safe path: a faulty peer can put anything there.
  if (typeof value === "object")
    return mapValues(value, (item, key) => mask(item, [...path, key]));
  return SAFE_PATHS.has(path.join(".")) ? value : `[${typeof value}]`;
}

function mapValues<T>(
  record: Record<string, T>,
  change: (value: T, key: string) => T,
) {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, change(value, key)]),
  );
}
// </solution>
