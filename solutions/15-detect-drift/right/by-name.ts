import type { McpClient } from "mcp-workbook/client";
import { canonicalJson, type Prompt, type Tool } from "mcp-workbook/protocol";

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
  const drift: Drift[] = [];
  if (approved.instructions !== live.instructions) {
    drift.push({
      item: "instructions",
      change:
        approved.instructions === undefined
          ? "added"
          : live.instructions === undefined
            ? "removed"
            : "changed",
    });
  }
  const compare = (
    kind: string,
    a: { name: string }[],
    b: { name: string }[],
  ) => {
    for (const name of new Set([...a, ...b].map((x) => x.name))) {
      const old = a.find((x) => x.name === name);
      const now = b.filter((x) => x.name === name);
      const item = `${kind}:${name}`;
      if (!old) drift.push({ item, change: "added" });
      else if (now.length === 0) drift.push({ item, change: "removed" });
      else if (now.length > 1 || canonicalJson(old) !== canonicalJson(now[0]))
        drift.push({ item, change: "changed" });
    }
  };
  compare("tool", approved.tools, live.tools);
  compare("prompt", approved.prompts, live.prompts);
  return drift;
}
