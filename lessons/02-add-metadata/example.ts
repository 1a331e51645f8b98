import { inProcess, McpClient } from "mcp-workbook/client";
import { arrow, note, section, transcript } from "mcp-workbook/example";
import { type JsonObject, MetaKey } from "mcp-workbook/protocol";
import { createDemoServer } from "mcp-workbook/servers";

const info = { name: "support-agent", version: "2.1.0" };

// This one is only a drawing. Lesson 08 runs a real handshake.
section("handshake");
arrow("Client", "Copy A", "initialize");
arrow("Copy A", "Client", "result, with a session id");
note("Copy A", "remembers the client");
arrow("Client", "Copy A", "notifications/initialized");
arrow("Client", "Copy B", "tools/call, with the session id");
arrow("Copy B", "Client", "404, no such session");

// One connection to one server carries the next three sections.
const transport = inProcess(createDemoServer(), { onWire: transcript() });
let nextId = 1;

async function add(_meta: JsonObject): Promise<void> {
  const params = { name: "add", arguments: { a: 2, b: 3 }, _meta };
  const id = nextId++;
  await transport.request({ jsonrpc: "2.0", id, method: "tools/call", params });
}

section("complete");
await add({
  [MetaKey.protocolVersion]: "2026-07-28",
  [MetaKey.clientCapabilities]: {},
  [MetaKey.clientInfo]: info,
});

section("missing");
await add({ [MetaKey.clientCapabilities]: {} });

section("unsupported");
await add({
  [MetaKey.protocolVersion]: "2025-11-25",
  [MetaKey.clientCapabilities]: {},
});

section("retry");
const onWire = transcript({ detail: "arrows" });
// #region retry
const client = new McpClient(inProcess(createDemoServer(), { onWire }), {
  info,
  versions: ["2099-01-01", "2026-07-28"],
});
// #endregion
await client
  .callTool("add", { a: 2, b: 3 })
  .catch((error: Error) => console.log(error.message));
