import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { typescriptCommand } from "../course/example/run.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { Cluster, helpdeskReplicas } from "./cluster.ts";
import type { Lab } from "./lab.ts";
import { callTool, type Outcome, sendAsIs } from "./requests.ts";

const SIZE = 2;

export async function sessions(lab: Lab): Promise<void> {
  const { proxy } = lab;
  const sessionServer = (port: number): string[] =>
    typescriptCommand(join(PACKAGE_ROOT, "code", "lab", "session-server.ts"), `${port}`);

  lab.heading("A legacy server with sessions, two replicas, round robin");
  await Cluster.with({ proxy, size: SIZE, command: sessionServer }, async (cluster) => {
    const transport = cluster.transport();
    const clientInfo = { name: "lab", version: "1.0.0" };
    const opening = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo };
    const opened = await sendAsIs(transport, "initialize", opening);
    lab.draw(cluster.servedBy(opened.headers), SIZE, `initialize: ${opened.summary}`);
    const headers = {
      "Mcp-Session-Id": String(opened.headers?.["mcp-session-id"]),
      "MCP-Protocol-Version": "2025-11-25",
    };
    const list = () => sendAsIs(transport, "tools/list", {}, { headers });

    const before = await repeat(lab, cluster, "tools/list", list);
    lab.observe(
      `${before} of 4 requests worked: only the replica that made the session knows it.`,
      before === 2,
    );
    await restartAll(lab, cluster);
    const after = await repeat(lab, cluster, "tools/list", list);
    lab.observe(`${after} of 4 requests worked: the session died with its process.`, after === 0);
  });

  lab.heading("The stateless helpdesk, behind the same proxy");
  await Cluster.with({ proxy, size: SIZE, command: helpdeskReplicas() }, async (cluster) => {
    const transport = cluster.transport();
    const opened = await callTool(transport, "open_ticket", { title: "The printer jams" });
    lab.draw(cluster.servedBy(opened.headers), SIZE, `open_ticket: ${opened.summary}`);
    const get = () => callTool(transport, "get_ticket", opened.result?.structuredContent);

    const before = await repeat(lab, cluster, "get_ticket", get);
    lab.observe(`${before} of 4 requests worked: each one names its ticket.`, before === 4);
    await restartAll(lab, cluster);
    const after = await repeat(lab, cluster, "get_ticket", get);
    lab.observe(
      `${after} of 4 requests worked: the ticket is in the store, not in a process.`,
      after === 4,
    );
  });
}

/** Sends a request four times, and gives the number of times that it worked. */
async function repeat(
  lab: Lab,
  cluster: Cluster,
  label: string,
  send: () => Promise<Outcome>,
): Promise<number> {
  let worked = 0;
  for (let count = 0; count < 4; count++) {
    const { ok, summary, headers } = await send();
    lab.draw(cluster.servedBy(headers), SIZE, `${label}: ${summary}`);
    if (ok) worked += 1;
  }
  return worked;
}

async function restartAll(lab: Lab, cluster: Cluster): Promise<void> {
  lab.say("Both replicas are restarted.");
  await Promise.all(cluster.replicas.map((_replica, index) => cluster.restart(index, "SIGKILL")));
  // Time for the proxy's health check to see that they are back.
  await sleep(1000);
}
