// The same tools and the same arguments as sdk.ts.
import { McpServer, serveHttp, serveStdio, structured, text } from "mcp-workbook/server";

const [count, port] = process.argv.slice(2);
const integer = { type: "integer" } as const;

const server = new McpServer(
  { name: "demo-server", version: "1.0.0" },
  { limits: { callsPerSecond: 1e9 } },
);
server.tool(
  "add",
  {
    inputSchema: {
      type: "object",
      properties: { a: integer, b: integer },
      required: ["a", "b"],
      additionalProperties: false,
    },
    outputSchema: { type: "object", properties: { sum: integer }, required: ["sum"] },
  },
  ({ a, b }) => structured({ sum: a + b }),
);
const inputSchema = { type: "object", properties: { size: integer }, required: ["size"] } as const;
for (let n = 1; n < Number(count); n++)
  server.tool(`fill_${n}`, { inputSchema }, ({ size }) => text("x".repeat(size)));
await (port ? serveHttp(server, { port: Number(port) }) : serveStdio(server));
