import { setTimeout as sleep } from "node:timers/promises";
import { Cluster, helpdeskReplicas } from "./cluster.ts";
import { type Lab, REPLICA_NAMES } from "./lab.ts";
import { Load } from "./load.ts";

const SIZE = 4;
// Longer than nginx's fail_timeout, so that a new replica is in use before the next one goes.
const SETTLE_MS = 3000;

export async function rollingRestart(lab: Lab, ...serveFlags: string[]): Promise<Load> {
  lab.heading("Four replicas under load, replaced one by one");
  lab.say("Each row is one second, and shows how many calls each replica served.");
  const command = helpdeskReplicas(...serveFlags);
  return Cluster.with({ proxy: lab.proxy, size: SIZE, command }, async (cluster) => {
    const load = await Load.start(cluster);
    let event = "";
    lab.print([...REPLICA_NAMES].map((name) => name.padStart(7)).join(""));
    const rows = setInterval(() => {
      const served = load.served.splice(0);
      const counts = cluster.replicas.map((_, index) => served.filter((by) => by === index).length);
      lab.print(
        `${counts.map((count) => `${count || "·"}`.padStart(7)).join("")}   ${event}`.trimEnd(),
      );
      event = "";
    }, 1000).unref();

    await sleep(1000);
    for (const index of cluster.replicas.keys()) {
      event = `SIGTERM to ${REPLICA_NAMES[index]}`;
      await cluster.restart(index, "SIGTERM");
      event = `a new ${REPLICA_NAMES[index]} is up`;
      await sleep(SETTLE_MS);
    }
    clearInterval(rows);

    const { writes, lost, doubled } = await load.audit();
    const [heard, listeners] = await load.rollCall();
    const { cleanEnds, drops } = load.listeners;
    const [first] = load.failures;
    const failed = `${load.failures.length} failed${first ? ` (${first.summary})` : ""}`;
    lab.observe(`Of ${load.calls} calls, ${failed}.`, load.calls > 0 && !first);
    lab.observe(
      `Of ${writes} acknowledged notes, ${lost} were lost and ${doubled} doubled.`,
      lost + doubled === 0,
    );
    lab.observe(
      `${cleanEnds} listen streams got their closing result, and ${drops} were dropped.`,
      cleanEnds > 0 && drops === 0,
    );
    lab.observe(
      `${heard} of ${listeners} listeners came back and heard the next change.`,
      heard === listeners,
    );
    return load;
  });
}
