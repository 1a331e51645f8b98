import type { Tool } from "mcp-workbook/protocol";

export interface ToolsPage {
  tools: Tool[];
  nextCursor?: string | null;
}

/** Sends one tools/list request with these params, and gives its result. */
export type FetchPage = (params: { cursor?: string }) => Promise<ToolsPage>;

const MAX_PAGES = 100;

export async function listAllTools(fetchPage: FetchPage): Promise<Tool[]> {
  const tools: Tool[] = [];
  let cursor: string | undefined;
  for (let fetched = 0; fetched < MAX_PAGES; fetched += 1) {
    // <solution>
    const page = await fetchPage(cursor === undefined ? {} : { cursor });
    tools.push(...page.tools);
    // Only the lack of a cursor is the end. An empty string is a cursor.
    cursor = page.nextCursor ?? undefined;
    if (cursor === undefined) return tools;
    // <stub>
    //| const page = await fetchPage(cursor ? { cursor } : {});
    //| tools.push(...page.tools);
    //| if (!page.nextCursor) return tools;
    //| cursor = page.nextCursor;
    // </solution>
  }
  throw new Error(`tools/list has over ${MAX_PAGES} pages`);
}
