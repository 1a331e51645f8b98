import { structured, toolError, userMessage } from "../mcp/server/results.ts";
import { McpServer, type ServerOptions } from "../mcp/server/server.ts";

export function createDemoServer(options: ServerOptions = {}): McpServer {
  const server = new McpServer(
    { name: "demo-server", version: "1.0.0" },
    { instructions: "Use add for sums of whole numbers.", ...options },
  );

  // #region add
  server.tool(
    "add",
    {
      description: "Add two integers.",
      inputSchema: {
        type: "object",
        properties: { a: { type: "integer" }, b: { type: "integer" } },
        required: ["a", "b"],
        additionalProperties: false,
      },
      outputSchema: {
        type: "object",
        properties: { sum: { type: "integer" } },
        required: ["sum"],
      },
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ a, b }) =>
      [a, b, a + b].every(Number.isSafeInteger)
        ? structured({ sum: a + b })
        : toolError("Those integers are too large to add exactly."),
  );
  // #endregion

  // #region resource
  server.resource(
    "demo://about",
    {
      name: "about",
      description: "What this server is for.",
      mimeType: "text/plain",
      cache: { ttlMs: 3_600_000, cacheScope: "public" },
    },
    () => "demo-server adds integers, and remembers nothing between requests.",
  );
  // #endregion

  // #region prompt
  server.prompt(
    "explain",
    {
      description: "Ask for a short explanation of a topic.",
      arguments: [{ name: "topic", required: true }],
    },
    ({ topic }) => userMessage(`Explain ${topic} in three sentences.`),
  );
  // #endregion

  return server;
}
