import { type JsonObject, LIST_FIELDS, type ListMethod } from "../mcp/protocol/index.ts";
import type { Attempt, Connection } from "./connection.ts";
import { fieldsOf, skipUnless } from "./outcome.ts";

export interface Listing {
  pages: Attempt[];
  items: { item: JsonObject; page: Attempt }[];
}

/** What every check starts from. */
export interface Survey {
  connection: Connection;
  isHttp: boolean;
  /** The answer to `server/discover`, or to a legacy server's `initialize`. */
  discovery: Attempt;
  capabilities: JsonObject;
  lists: Record<ListMethod, Listing>;
  /** The one call of the tool that the user named. It has `polls` if it became a task. */
  call?: { attempt: Attempt; tool: JsonObject; polls?: Attempt[] };
  log: Attempt[];
}

export type Checks<Subject = Survey> = Record<string, (subject: Subject) => unknown>;

export const CAPABILITY_OF: Record<ListMethod, string> = {
  "tools/list": "tools",
  "prompts/list": "prompts",
  "resources/list": "resources",
  "resources/templates/list": "resources",
};

const MAX_PAGES = 20;

export async function readLists(connection: Connection): Promise<Survey["lists"]> {
  const lists: Partial<Survey["lists"]> = {};
  for (const method of Object.keys(LIST_FIELDS) as ListMethod[]) {
    lists[method] = await readList(connection, method);
  }
  return lists as Survey["lists"];
}

export async function readList(connection: Connection, method: ListMethod): Promise<Listing> {
  const pages: Attempt[] = [];
  let cursor: unknown;
  do {
    pages.push(await connection.ask(method, { cursor }));
    cursor = pages.at(-1)?.result?.nextCursor;
  } while (typeof cursor === "string" && pages.length < MAX_PAGES);
  const items = pages.flatMap((page) =>
    [page.result?.[LIST_FIELDS[method]] ?? []]
      .flat()
      .map((item) => ({ item: fieldsOf(item), page })),
  );
  return { pages, items };
}

export function itemsOrSkip({ lists }: Survey, method: ListMethod): Listing["items"] {
  skipUnless(lists[method].items.length > 0, `${method} has nothing to look at.`);
  return lists[method].items;
}

export function skipUnlessDeclared({ capabilities }: Survey, name: string): void {
  skipUnless(capabilities[name], `The server does not declare ${name}.`);
}

export function namesIn({ items }: Listing): string[] {
  return items.map(({ item }) => JSON.stringify(item.uri ?? item.uriTemplate ?? item.name));
}

/** A request that changes nothing, and that this server serves. */
export function harmlessMethod({ connection, discovery }: Survey): string {
  if (connection.isLegacy) return "ping";
  return discovery.result ? "server/discover" : "tools/list";
}
