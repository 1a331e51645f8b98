import { McpServer, structured } from "mcp-workbook/server";

export function createServer(): McpServer {
  const server = new McpServer({ name: "calculator", version: "1.0.0" });

  server.tool(
    "sum",
    {
      description: "Add up a list of integers.",
      inputSchema: {
        type: "object",
        properties: { terms: { type: "array", items: { type: "integer" } } },
        required: ["terms"],
        additionalProperties: false,
      },
    },
    ({ terms }) => structured({ sum: terms.reduce((a, b) => a + b, 0) }),
  );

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
    },
    ({ a, b }) => structured({ sum: a + b }),
  );

  // TODO: register the tool "subtract" here.

  return server;
}
