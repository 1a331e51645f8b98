import { discoverResource, readChallenge } from "../mcp/auth/index.ts";
import { startPracticeIssuer } from "../servers/practice-issuer.ts";
import { formatJson } from "../terminal/json.ts";
import { indent } from "../terminal/style.ts";
import { Cluster, helpdeskReplicas } from "./cluster.ts";
import type { Lab } from "./lab.ts";
import { callTool } from "./requests.ts";

const SIZE = 2;

export async function auth(lab: Lab): Promise<void> {
  const issuer = await startPracticeIssuer();
  const command = helpdeskReplicas("--issuer", issuer.issuer);
  await Cluster.with({ proxy: lab.proxy, size: SIZE, command }, (cluster) =>
    steps(lab, cluster),
  ).finally(() => issuer.close());
}

async function steps(lab: Lab, cluster: Cluster): Promise<void> {
  async function call(token: string | undefined, name: string, args: unknown) {
    const outcome = await callTool(cluster.transport({ token }), name, args);
    const header = outcome.headers?.["www-authenticate"];
    lab.draw(cluster.servedBy(outcome.headers), SIZE, `${name}: ${outcome.summary}`);
    if (header) lab.print(indent(`WWW-Authenticate: ${header}`.replaceAll(", ", ",\n  "), "    "));
    return { ...outcome, challenge: readChallenge(outcome.headers) };
  }
  const newTicket = { title: "The printer jams" };

  lab.heading("The challenge");
  const { status, challenge } = await call(undefined, "open_ticket", newTicket);
  const isPublic = challenge.resource_metadata?.startsWith(new URL(cluster.url).origin) ?? false;
  lab.observe(
    "With no token, 401 points to the metadata at the proxy's address.",
    status === 401 && isPublic,
  );

  lab.heading("The metadata");
  const metadata = await discoverResource(new URL(cluster.url), challenge.resource_metadata);
  lab.print(indent(formatJson(metadata)));
  lab.observe(
    "It names this resource, and who issues its tokens.",
    metadata.resource === cluster.url,
  );

  async function tokenFor(client_id: string, resource: string, scope: string): Promise<string> {
    lab.say(`${client_id} gets a token for ${resource} with the scope ${scope}.`);
    const body = new URLSearchParams({
      grant_type: "client_credentials",
      client_id,
      resource,
      scope,
    });
    const response = await fetch(`${metadata.authorization_servers[0]}/token`, {
      method: "POST",
      body,
    });
    return ((await response.json()) as { access_token: string }).access_token;
  }

  lab.heading("A token");
  const token = await tokenFor("tenant-a", cluster.url, "tickets:write");
  const ticket = (await call(token, "open_ticket", newTicket)).result?.structuredContent;
  lab.observe(
    "Each replica checks the token by itself.",
    (await call(token, "get_ticket", ticket)).ok,
  );
  const other = await call(
    await tokenFor("tenant-b", cluster.url, "tickets:write"),
    "get_ticket",
    ticket,
  );
  lab.observe("The ticket's id is of no use to another caller.", other.result?.isError === true);

  lab.heading("The wrong audience");
  const foreign = await tokenFor("tenant-a", "https://billing.example/mcp", "tickets:write");
  const refused = await call(foreign, "get_ticket", ticket);
  lab.observe("A well-signed token for another service gets 401.", refused.status === 401);

  lab.heading("Too little scope");
  const denied = await call(token, "delete_ticket", ticket);
  lab.observe(
    "403 names every scope that the call needs.",
    denied.challenge.error === "insufficient_scope",
  );
  const stronger = await tokenFor(
    "tenant-a",
    cluster.url,
    `tickets:write ${denied.challenge.scope}`,
  );
  const asked = await call(stronger, "delete_ticket", ticket);
  lab.observe(
    "With those, the call goes on to ask for confirmation.",
    asked.result?.resultType === "input_required",
  );
}
