// The client that the official suite drives. It uses whatever the scenario's server offers.
import { discoverResource, OAuthTransport, type SignInOptions } from "../mcp/auth/index.ts";
import { HttpTransport, McpClient } from "../mcp/client/index.ts";
import type { JsonObject, Tool } from "../mcp/protocol/index.ts";

const url = new URL(process.argv.at(-1) ?? "");
const scenario = process.env.MCP_CONFORMANCE_SCENARIO ?? "";
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");

async function signInOptions(): Promise<SignInOptions> {
  const { client_id: clientId, client_secret: clientSecret } = context;
  return {
    // The suite's issuer approves at once, so following its redirect is all that a browser does.
    openBrowser: (page) => fetch(page),
    clientMetadataUrl: "https://conformance-test.local/client-metadata.json",
    preRegistered: clientId && {
      issuer: (await discoverResource(url)).authorization_servers[0],
      clientId,
      clientSecret,
    },
  };
}

function sampleArguments({ inputSchema }: Tool): JsonObject {
  const samples: JsonObject = { string: "sample", number: 2, integer: 3, boolean: true };
  const properties = Object.entries<{ type?: string }>(Object(inputSchema.properties));
  return Object.fromEntries(properties.map(([name, { type = "" }]) => [name, samples[type]]));
}

const isAuth = scenario.startsWith("auth/");
const transport = isAuth ? new OAuthTransport(url, await signInOptions()) : new HttpTransport(url);
const client = new McpClient(transport, {
  info: { name: "mcp-workbook", version: "1.0.0" },
  capabilities: { elicitation: {}, roots: {}, sampling: {} },
  onInput: () => ({ action: "accept", content: { confirmed: true } }),
});

try {
  const { capabilities } = await client.discover();
  const tools = isAuth || capabilities.tools ? await client.listTools() : [];
  const calls: { name: string; arguments: JsonObject }[] =
    context.toolCalls ??
    tools.map((tool) => ({ name: tool.name, arguments: sampleArguments(tool) }));
  // That scenario only lists a tool, and watches whether its $ref is fetched.
  for (const call of scenario === "json-schema-ref-no-deref" ? [] : calls) {
    await client.callTool(call.name, call.arguments);
  }
  for (const { uri } of capabilities.resources ? await client.listResources() : []) {
    await client.readResource(uri);
  }
  for (const { name } of capabilities.prompts ? await client.listPrompts() : []) {
    await client.getPrompt(name);
  }
} finally {
  await client.close();
}
