import { inProcess, McpClient, type Transport } from "mcp-workbook/client";
import { note, section, transcript } from "mcp-workbook/example";
import { McpServer } from "mcp-workbook/server";
import { createDemoServer } from "mcp-workbook/servers";

const arrows = transcript({ detail: "arrows" });

// The client throws on an error response. The transcript has shown it already.
const shownAbove = (): void => {};

section("discover");
const inFull = transcript({ detail: "all" });
await new McpClient(
  inProcess(createDemoServer(), {
    onWire: (event) => (event.direction === "sent" ? arrows : inFull)(event),
  }),
).discover();

section("capabilities");
const status = new McpServer({ name: "status", version: "1.0.0" });
status.resource("status://queue", { name: "queue" }, () => "3 jobs waiting");
const visitor = new McpClient(inProcess(status, { onWire: arrows }));
const { capabilities } = await visitor.discover();
note("Client", `capabilities: ${JSON.stringify(capabilities)}`);
await visitor.listResources();
await visitor.listTools().catch(shownAbove);

section("skip");
const newer = new McpClient(inProcess(createDemoServer(), { onWire: arrows }), {
  versions: ["2099-01-01", "2026-07-28"],
});
note("Client", "tries its first choice");
await newer.callTool("add", { a: 2, b: 3 });
note("Client", "keeps to the version that worked");
await newer.callTool("add", { a: 4, b: 5 });

section("lifetime");
const client = new McpClient(inProcess(createDemoServer(), { onWire: arrows }));
// #region twice
const { ttlMs } = await client.readResource("demo://about");
note("Client", `ttlMs is ${ttlMs}. Reading it again`);
await client.readResource("demo://about");

note("Client", "calling add twice");
await client.callTool("add", { a: 2, b: 3 });
await client.callTool("add", { a: 2, b: 3 });
// #endregion

section("scope");
const billing = new McpServer({ name: "billing", version: "1.0.0" });
// #region scope
billing.resource(
  "billing://prices",
  { name: "prices", cache: { ttlMs: 60_000, cacheScope: "public" } },
  () => "the price list",
);
billing.resource(
  "billing://invoice",
  { name: "invoice", cache: { ttlMs: 60_000, cacheScope: "private" } },
  ({ caller }) => `the invoice of ${caller?.id}`,
);
// #endregion

// One client, and so one cache, whose credentials change between requests.
let tenant = "";
const signedIn: Transport = {
  ...inProcess(billing),
  authorizationContext: () => tenant,
  request: (request) =>
    inProcess(billing, { caller: { id: tenant }, onWire: arrows }).request(
      request,
    ),
};
const shared = new McpClient(signedIn);
for (tenant of ["tenant-a", "tenant-b"]) {
  for (const uri of ["billing://prices", "billing://invoice"]) {
    const { contents } = await shared.readResource(uri);
    note("Client", `${tenant} gets ${contents[0]?.text}`);
  }
}
