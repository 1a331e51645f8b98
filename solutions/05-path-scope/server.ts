// <solution>
import { readFile, realpath } from "node:fs/promises";
import { join, sep } from "node:path";
// <stub>
//| import { readFile } from "node:fs/promises";
//| import { todo } from "mcp-workbook/todo";
// </solution>
import { McpServer, text, toolError } from "mcp-workbook/server";

export async function resolveInside(
  root: string,
  requested: string,
): Promise<string | undefined> {
  // <solution>
  // The root may be a link too, and only two real paths can be compared.
  const realRoot = await realpath(root);
  const real = await realpath(join(realRoot, requested)).catch(() => undefined);
  // Without the separator, "notes-private" would pass for a part of "notes".
  return real?.startsWith(join(realRoot, sep)) ? real : undefined;
  // <stub>
  //| return todo("return the real path if it is below root, or else undefined");
  // </solution>
}

export function createServer(root: string): McpServer {
  return new McpServer({ name: "notes", version: "1.0.0" }).tool(
    "read_note",
    {
      description: "Read a note, given its path within the notes folder.",
      inputSchema: {
        type: "object",
        properties: { path: { type: "string" } },
        required: ["path"],
        additionalProperties: false,
      },
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ path }) => {
      // One answer for every failure, so that it cannot tell what exists outside.
      const refusal = toolError("The notes folder has no such file.");
      const file = await resolveInside(root, path);
      if (file === undefined) return refusal;
      return readFile(file, "utf8").then(text, () => refusal);
    },
  );
}
