import { inProcess, McpClient } from "mcp-workbook/client";
import { section, transcript } from "mcp-workbook/example";
import { McpServer, text } from "mcp-workbook/server";
import { createDemoServer } from "mcp-workbook/servers";

function demoClient(detail: "brief" | "arrows"): McpClient {
  const onWire = transcript({ detail });
  return new McpClient(inProcess(createDemoServer(), { onWire }));
}

// The client throws on an error response. The transcript has shown it already.
const shownAbove = (): void => {};

section("list and call");
const overview = demoClient("arrows");
await overview.listTools();
await overview.callTool("add", { a: 2, b: 3 });

const client = demoClient("brief");

section("call");
await client.callTool("add", { a: 2, b: 3 });

section("failures");
await client.callTool("add", { a: 2, b: "three" });
await client.callTool("multiply", { a: 2, b: 3 }).catch(shownAbove);

section("resource and prompt");
await client.readResource("demo://about").catch(shownAbove);
await client.getPrompt("explain", { topic: "JSON-RPC" });

section("order");
// #region order
const archive = new McpServer({ name: "archive", version: "1.0.0" });
for (const name of ["zip", "extract", "inspect"]) {
  archive.tool(name, { inputSchema: { type: "object" } }, () => text(name));
}
const tools = await new McpClient(inProcess(archive)).listTools();
console.log(tools.map((tool) => tool.name).join(", "));
// #endregion
