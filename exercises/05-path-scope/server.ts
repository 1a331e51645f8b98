import { readFile } from "node:fs/promises";
import { todo } from "mcp-workbook/todo";
import { McpServer, text, toolError } from "mcp-workbook/server";

export async function resolveInside(
  root: string,
  requested: string,
): Promise<string | undefined> {
  return todo("return the real path if it is below root, or else undefined");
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
