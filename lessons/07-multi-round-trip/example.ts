import { randomBytes } from "node:crypto";
import {
  inProcess,
  McpClient,
  ServerError,
  type Transport,
} from "mcp-workbook/client";
import { note, section, transcript } from "mcp-workbook/example";
import { form, McpServer, Sealer, text } from "mcp-workbook/server";

// A real deployment makes this once, and gives it to every replica.
const sealingKey = randomBytes(32).toString("base64url");
const deleted: string[] = [];

// The Git host is left out: "deleting" a branch adds it to the list above.
function createReplica(key: string): McpServer {
  const server = new McpServer(
    { name: "branches", version: "1.0.0" },
    { sealingKey: key },
  );
  server.tool(
    "delete_branch",
    {
      description: "Delete a branch, once the user has confirmed.",
      inputSchema: {
        type: "object",
        properties: { branch: { type: "string" } },
        required: ["branch"],
        additionalProperties: false,
      },
      annotations: { destructiveHint: true },
    },
    // #region handler
    ({ branch }, context) => {
      const question = form(`Delete the branch ${branch}?`, {
        type: "object",
        properties: { sure: { type: "boolean" } },
        required: ["sure"],
      });
      const answer = context.answerTo("confirm", question);
      if (!answer) return context.ask({ confirm: question });
      if (answer.action !== "accept" || !answer.content.sure) {
        return text(`Kept ${branch}: the user did not confirm.`);
      }
      deleted.push(branch);
      return text(`Deleted ${branch}.`);
    },
    // #endregion
  );
  return server;
}

const replicaA = createReplica(sealingKey);
const replicaB = createReplica(sealingKey);

/** Sends requests to the two replicas in turn. */
function balancer(detail: "brief" | "arrows"): Transport {
  const to = (replica: McpServer, server: string): Transport =>
    inProcess(replica, {
      caller: { id: "tenant-a" },
      onWire: transcript({ server, detail }),
    });
  const [a, b] = [to(replicaA, "Replica A"), to(replicaB, "Replica B")];
  let sent = 0;
  return { ...a, request: (request) => (sent++ % 2 ? b : a).request(request) };
}

function askingClient(detail: "brief" | "arrows"): McpClient {
  return new McpClient(balancer(detail), {
    capabilities: { elicitation: { form: {} } },
    onInput: () => {
      note("Client", "asks the user");
      return { action: "accept", content: { sure: true } };
    },
  });
}

function showError(error: unknown): void {
  if (!(error instanceof ServerError)) {
    console.log(String(error));
    return;
  }
  console.log(`${error.code}: ${error.message}`);
  if (error.data) console.log(`data: ${JSON.stringify(error.data)}`);
}

section("overview");
await askingClient("arrows")
  .callTool("delete_branch", { branch: "old-logo" })
  .catch(showError);

section("rounds");
await askingClient("brief")
  .callTool("delete_branch", { branch: "old-menu" })
  .catch(showError);

section("no capability");
await new McpClient(balancer("arrows"))
  .callTool("delete_branch", { branch: "main" })
  .catch(showError);

section("seal");
// #region seal
let now = 0;
const sealer = new Sealer(sealingKey, { ttlMs: 60_000, now: () => now });
const state = sealer.seal({ price: 40 }, "quote for tenant-a");

console.log("intact: ", sealer.open(state, "quote for tenant-a"));
console.log("altered:", sealer.open(`${state}A`, "quote for tenant-a"));
console.log("moved:  ", sealer.open(state, "quote for tenant-b"));
now += 60_000;
console.log("expired:", sealer.open(state, "quote for tenant-a"));
// #endregion

section("effects");
console.log(`Deleted: ${deleted.join(", ") || "nothing"}`);
