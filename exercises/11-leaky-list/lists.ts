import { type CacheHints, invalidParams } from "mcp-workbook/protocol";
import type { Caller } from "mcp-workbook/server";

/** A tool, a prompt or a resource. */
export interface Entry {
  name: string;
  /** The scope that a caller needs to see it. With none, everyone can. */
  scope?: string;
}

export interface Page extends CacheHints {
  items: { name: string }[];
  nextCursor?: string;
}

const PAGE_SIZE = 3;
const TTL_MS = 5 * 60_000;

/** One page of a list. The caller has been verified, and its scopes include the implied ones. */
export function listPage(
  entries: readonly Entry[],
  caller: Caller,
  cursor?: string,
): Page {
  const visible = entries.filter(
    ({ scope }) => scope === undefined || caller.scopes?.includes(scope),
  );

  // A cursor names the first entry of its page. A forged one can reach only visible entries.
  const start =
    cursor === undefined ? 0 : visible.findIndex(({ name }) => name === cursor);
  if (start === -1)
    throw invalidParams("The cursor is not valid for this list");
  const page = visible.slice(start, start + PAGE_SIZE);

  return {
    items: page.map(({ name }) => ({ name })),
    nextCursor: visible[start + PAGE_SIZE]?.name,
    ttlMs: TTL_MS,
    cacheScope: visible.length < entries.length ? "private" : "public",
  };
}
