import { randomBytes } from "node:crypto";
import { HttpTransport, inProcess, McpClient } from "mcp-workbook/client";
import { section, transcript } from "mcp-workbook/example";
import type { ToolResult } from "mcp-workbook/protocol";
import {
  CursorSigner,
  McpServer,
  serveHttp,
  structured,
  text,
  toolError,
  userMessage,
} from "mcp-workbook/server";

const server = new McpServer(
  { name: "back-office", version: "1.0.0" },
  { onError: (error) => console.log(`Server log: ${error}`) },
);
const client = new McpClient(inProcess(server));

function print({ content, isError }: ToolResult): void {
  const texts = content.map((block) => ("text" in block ? block.text : ""));
  console.log(`${isError ? "isError" : "success"}: ${texts.join(" ")}`);
}

// The client throws on an error response. The transcript has shown it already.
const shownAbove = (): void => {};

section("open");
// #region open
const open = {
  type: "object",
  properties: { dryRun: { type: "boolean" } },
} as const;

const purge = ({ dryRun }: { dryRun?: boolean }) =>
  text(dryRun ? "Would delete 412 tickets." : "Deleted 412 tickets.");

server.tool("purge", { inputSchema: open }, purge);
print(await client.callTool("purge", { dry_run: true }));
// #endregion

section("closed");
// #region closed
const closed = { ...open, additionalProperties: false } as const;

server.tool("purge_closed", { inputSchema: closed }, purge);
print(await client.callTool("purge_closed", { dry_run: true }));
// #endregion

section("output");
// #region output
const billingReply = '{ "cents": "1250" }';

server.tool(
  "get_balance",
  {
    inputSchema: { type: "object", additionalProperties: false },
    outputSchema: {
      type: "object",
      properties: { cents: { type: "integer" } },
      required: ["cents"],
      additionalProperties: false,
    },
  },
  () => structured(JSON.parse(billingReply)),
);
// #endregion
const onWire = transcript({ detail: "arrows" });
const watched = new McpClient(inProcess(server, { onWire }));
await watched.callTool("get_balance").catch(shownAbove);

// #region header
server.tool(
  "count_tickets",
  {
    inputSchema: {
      type: "object",
      properties: { queue: { type: "string", "x-mcp-header": "Queue" } },
      required: ["queue"],
      additionalProperties: false,
    },
  },
  ({ queue }) => text(`7 tickets wait in ${queue}.`),
);
// #endregion

section("header");
const running = await serveHttp(server);
const overHttp = new McpClient(
  new HttpTransport(running.url, {
    onWire(event) {
      onWire(event);
      for (const [name, value] of Object.entries(event.head?.headers ?? {})) {
        if (/^mcp-param-/i.test(name)) console.log(`  ${name}: ${value}`);
      }
    },
  }),
);
await overHttp.listTools();
await overHttp.callTool("count_tickets", { queue: "billing" });
await overHttp.close();

section("relearn");
// This client has not listed the tools, so its first call lacks the header.
const uninformed = new McpClient(new HttpTransport(running.url, { onWire }));
await uninformed.callTool("count_tickets", { queue: "billing" });
await uninformed.close();
await running.close();

section("paging");
const titles = ["Late parcel", "Login loop", "Lost invoice", "Wrong size"];
const signer = new CursorSigner(randomBytes(32).toString("base64url"));
server.tool(
  "search_tickets",
  {
    inputSchema: {
      type: "object",
      properties: { query: { type: "string" }, cursor: { type: "string" } },
      required: ["query"],
      additionalProperties: false,
    },
  },
  ({ query, cursor }, { caller }) => {
    // #region paging
    const binding = JSON.stringify(["search_tickets", caller?.id, query]);
    const after = cursor === undefined ? "" : signer.verify(cursor, binding);
    if (after === undefined) {
      return toolError("That cursor is not valid. Search again without it.");
    }
    // #endregion
    const found = titles.filter((t) => t.includes(query) && t > after);
    const page = found.slice(0, 2);
    const last = found.length > page.length ? page.at(-1) : undefined;
    return structured({ page, nextCursor: last && signer.sign(last, binding) });
  },
);
const first = await client.callTool("search_tickets", { query: "L" });
const { nextCursor: cursor } = first.structuredContent as {
  nextCursor: string;
};
for (const query of ["L", "Lo"]) {
  console.log(`Page 2, with the query "${query}"`);
  print(await client.callTool("search_tickets", { query, cursor }));
}

section("completion");
const projects = [
  { name: "mail-migration", owner: "tenant-a" },
  { name: "merger-plan", owner: "tenant-b" },
];
// #region completion
server.prompt(
  "status_report",
  {
    arguments: [{ name: "project", required: true }],
    complete: {
      project: (typed) =>
        projects.map(({ name }) => name).filter((n) => n.startsWith(typed)),
    },
  },
  ({ project }) => userMessage(`Write a status report on ${project}.`),
);
// #endregion
const tenant = new McpClient(
  inProcess(server, {
    caller: { id: "tenant-a" },
    onWire: transcript({ client: "tenant-a", detail: "brief" }),
  }),
);
await tenant.complete(
  { type: "ref/prompt", name: "status_report" },
  { name: "project", value: "m" },
);
