import type { McpClient } from "mcp-workbook/client";
import { canonicalJson, type Prompt, type Tool } from "mcp-workbook/protocol";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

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
  // <solution>
  const before = itemsOf(approved);
  const after = itemsOf(live);
  const drift: Drift[] = [];
  for (const [item, text] of after) {
    if (!before.has(item)) drift.push({ item, change: "added" });
    else if (before.get(item) !== text) drift.push({ item, change: "changed" });
  }
  for (const item of before.keys()) {
    if (!after.has(item)) drift.push({ item, change: "removed" });
  }
  return drift;
  // <stub>
  //| return todo("list the items that were added, removed or changed");
  // </solution>
}
// <solution>

function itemsOf(surface: Surface): Map<string, string> {
  const items = new Map<string, string>();
  // Appending keeps a second copy of a name from hiding the first.
  const add = (item: string, definition: unknown): void => {
    items.set(item, (items.get(item) ?? "") + canonicalJson(definition));
  };
  const { instructions, tools, prompts } = surface;
  if (instructions !== undefined) add("instructions", instructions);
  for (const tool of tools) add(`tool:${tool.name}`, tool);
  for (const prompt of prompts) add(`prompt:${prompt.name}`, prompt);
  return items;
}
// </solution>
