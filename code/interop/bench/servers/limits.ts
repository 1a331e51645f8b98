// A server with default limits, and something to aim at for each one. Its argument is a port, or none for stdio.
import { McpServer, serveHttp, serveStdio, structured, text } from "mcp-workbook/server";

const any = { type: "object" } as const;
const row = { type: "object", properties: { id: { type: "integer" } }, required: ["id"] } as const;
const properties = {
  words: { type: "string", pattern: "^(\\w+ ?)+$" },
  rows: { type: "array", items: row, uniqueItems: true },
  prices: { type: "array", items: { type: "number", multipleOf: 0.01 } },
} as const;

const server = new McpServer(
  { name: "limits", version: "1" },
  { sealingKey: "a key for the benchmark, long enough", announces: { resourceUpdates: true } },
)
  .tool("take", { inputSchema: { ...any, properties } }, () => structured("taken"))
  .tool("give", { inputSchema: any }, async ({ size }) => text("x".repeat(Number(size))))
  .resourceTemplate("logs://{year}-{month}-{day}.json", { name: "logs" }, () => "");

const [port] = process.argv.slice(2);
await (port ? serveHttp(server, { port: Number(port) }) : serveStdio(server));
