import { decodeJwt } from "jose";
import {
  introspectionVerifier,
  jwtVerifier,
  type ResourceMetadata,
  readChallenge,
  type ScopePolicy,
  serveProtected,
} from "mcp-workbook/auth";
import { HttpTransport, McpClient, type WireEvent } from "mcp-workbook/client";
import {
  arrow,
  formatJson,
  note,
  section,
  transcript,
} from "mcp-workbook/example";
import { startPracticeIssuer } from "mcp-workbook/practice-issuer";
import type { HttpHeaders } from "mcp-workbook/protocol";
import { McpServer, text } from "mcp-workbook/server";

const server = new McpServer({ name: "wiki", version: "1.0.0" });
const inputSchema = { type: "object" } as const;
server.tool("read_page", { inputSchema }, () => text("Welcome to the wiki."));
server.tool("edit_page", { inputSchema }, () => text("Saved."));
// #region visible
server.tool(
  "purge_history",
  {
    inputSchema,
    visibleTo: (caller) => caller?.scopes?.includes("wiki:admin") ?? false,
  },
  () => text("Purged."),
);
// #endregion

// #region policy
const toolScopes = new Map<unknown, string[]>([
  ["read_page", ["pages:read"]],
  ["edit_page", ["pages:read", "pages:write"]],
]);
const scopes: ScopePolicy = {
  basic: ["pages:read"],
  implies: { "wiki:admin": ["pages:read", "pages:write"] },
  required({ method, params }) {
    if (method !== "tools/call") return [];
    // A tool that is not in the table needs the most, not the least.
    return toolScopes.get(params?.name) ?? ["wiki:admin"];
  },
};
// #endregion

const practice = await startPracticeIssuer();
const { issuer } = practice;

// The public URL is only a name here. As behind a proxy, the server listens on loopback.
// #region protect
const resource = "https://wiki.example/mcp";
const verify = await jwtVerifier({ issuer, resource });
const protection = { resource, issuer, verify, scopes };
const running = await serveProtected(server, protection);
// #endregion

/** Calls a tool, and gives the challenge if there was one. */
async function call(
  name: string,
  token?: string,
  onWire?: (event: WireEvent) => void,
) {
  const client = new McpClient(
    new HttpTransport(running.url, { token, onWire }),
  );
  const refusal: { headers?: HttpHeaders } = await client.callTool(name).then(
    () => ({}),
    (error) => error,
  );
  await client.close();
  return readChallenge(refusal.headers);
}

/** Prints the status of a reply, and its challenge with one parameter on each line. */
function showHead({ direction, head }: WireEvent): void {
  if (direction !== "received" || !head) return;
  console.log(head.line);
  const challenge = String(head.headers["www-authenticate"] ?? "");
  if (challenge)
    console.log(`WWW-Authenticate: ${challenge.replace(/ (\w+=)/g, "\n  $1")}`);
}

async function getJson<Body>(
  url: string | URL,
  init?: RequestInit,
): Promise<Body> {
  return (await (await fetch(url, init)).json()) as Body;
}

const arrows = transcript({ detail: "arrows" });

section("challenge");
const challenge = await call("read_page", undefined, showHead);

section("metadata");
const metadataUrl = new URL(
  new URL(challenge.resource_metadata ?? "").pathname,
  running.url,
);
console.log(formatJson(await getJson(metadataUrl)));

section("first call");
const { scope: wanted = "" } = await call("read_page", undefined, arrows);
arrow("Client", "Server", "GET the resource metadata");
const metadata = await getJson<ResourceMetadata>(metadataUrl);
arrow("Server", "Client", "who issues my tokens");
arrow("Client", "Issuer", "GET the issuer's metadata");
const { token_endpoint } = await getJson<{ token_endpoint: string }>(
  `${metadata.authorization_servers[0]}/.well-known/oauth-authorization-server`,
);
arrow("Issuer", "Client", "my endpoints");
arrow("Client", "Issuer", "POST resource and scope");
const token = await tokenFor(metadata.resource, wanted);
arrow("Issuer", "Client", "an access token");
note("Client", "Again, with the token");
await call("read_page", token, arrows);

/** A real issuer would first make the client prove who it is. */
async function tokenFor(resource: string, scope: string): Promise<string> {
  const form = {
    grant_type: "client_credentials",
    client_id: "docs-agent",
    resource,
    scope,
  };
  const init = { method: "POST", body: new URLSearchParams(form) };
  return (await getJson<{ access_token: string }>(token_endpoint, init))
    .access_token;
}

section("claims");
console.log(formatJson({ ...decodeJwt(token), exp: "<ten minutes from now>" }));

section("audience");
const foreign = await tokenFor("https://billing.example/mcp", "pages:read");
await call("read_page", foreign, showHead);

section("too little scope");
await call("edit_page", token, showHead);

section("step up");
const { scope: needed = "" } = await call("edit_page", token, arrows);
arrow("Client", "Issuer", "old and new scopes");
const both = new Set(`${wanted} ${needed}`.split(" "));
const stronger = await tokenFor(resource, [...both].join(" "));
arrow("Issuer", "Client", "a new token");
await call("edit_page", stronger, arrows);

section("revocation");
const introspect = await introspectionVerifier({
  issuer,
  resource,
  clientId: "wiki",
  clientSecret: "the practice issuer takes any secret",
  cacheMs: 0,
});
async function compare(when: string): Promise<void> {
  const local = (await verify(stronger)) ? "accepts" : "refuses";
  const asked = (await introspect(stronger)) ? "accepts" : "refuses";
  console.log(`${when}: local verification ${local}, introspection ${asked}`);
}
await compare("Before revoking");
practice.revoke(stronger);
await compare("After revoking");

section("lists");
for (const scope of ["pages:read", "wiki:admin"]) {
  const transport = new HttpTransport(running.url, {
    token: await tokenFor(resource, scope),
  });
  const { tools, cacheScope } = await new McpClient(transport).request(
    "tools/list",
  );
  const names = (tools as { name: string }[]).map(({ name }) => name);
  console.log(`${scope} sees ${names.join(", ")} (${cacheScope})`);
  await transport.close();
}

await running.close();
await practice.close();
