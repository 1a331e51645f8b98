import type { McpClient } from "mcp-workbook/client";
import { canonicalJson, type Prompt, type Tool } from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

export interface Surface {
  instructions?: string;
  tools: Tool[];
  prompts: Prompt[];
}

export interface Drift {
  item: string;
  change: "added" | "removed" | "changed";
}

/** Check this surface, and then give the model this same one. */
export async function readSurface(client: McpClient): Promise<Surface> {
  const { capabilities, instructions } = await client.discover();
  return {
    instructions,
    tools: capabilities.tools ? await client.listTools() : [],
    prompts: capabilities.prompts ? await client.listPrompts() : [],
  };
}

export function findDrift(approved: Surface, live: Surface): Drift[] {
  return todo("list the items that were added, removed or changed");
}
