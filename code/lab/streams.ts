import { setTimeout as sleep } from "node:timers/promises";
import { modernRequest } from "../mcp/protocol/index.ts";
import { Cluster, helpdeskReplicas } from "./cluster.ts";
import type { Lab } from "./lab.ts";
import { send } from "./requests.ts";

const SIZE = 2;
const WATCH_MS = 2500;

export async function streams(lab: Lab): Promise<void> {
  const { proxy } = lab;
  const idleTimeout = { idleTimeoutSeconds: 1 };

  await Cluster.with({ proxy, size: SIZE, command: helpdeskReplicas() }, async (cluster) => {
    lab.heading("Buffering");
    lab.say("The proxy collects a reply before it passes it on, and ignores X-Accel-Buffering.");
    await cluster.configureProxy({ buffering: true });
    lab.observe(
      "The acknowledgement is stuck in the proxy.",
      !(await listen(lab, cluster)).acknowledged,
    );
    lab.say("The fix: no buffering on /mcp.");
    await cluster.configureProxy({});
    lab.observe("The acknowledgement comes through.", (await listen(lab, cluster)).acknowledged);

    lab.heading("A health check that sends GET to /mcp");
    if (proxy === "nginx")
      lab.say(
        "Open-source nginx has no active check, so the lab makes it, as a cloud balancer would.",
      );
    lab.observe(
      "Each healthy replica answers 405, and is taken out of use.",
      !(await worksWithHealthPath(lab, cluster, "/mcp")),
    );
    lab.say("The fix: check /healthz.");
    lab.observe(
      "The replicas are in use again.",
      await worksWithHealthPath(lab, cluster, "/healthz"),
    );

    lab.heading("An idle timeout");
    lab.say("The proxy gives up after 1 quiet second. The replicas send a comment every 15.");
    await cluster.configureProxy(idleTimeout);
    lab.observe(
      "The quiet stream is cut, with no closing result.",
      (await listen(lab, cluster)).dropped,
    );
  });

  lab.say("The fix: comments that come more often than the timeout, here every 0.2 seconds.");
  const command = helpdeskReplicas("--keep-alive", "0.2");
  await Cluster.with({ proxy, size: SIZE, command }, async (cluster) => {
    await cluster.configureProxy(idleTimeout);
    const { acknowledged, dropped } = await listen(lab, cluster);
    lab.observe("The stream stays open.", acknowledged && !dropped);
  });
}

async function worksWithHealthPath(
  lab: Lab,
  cluster: Cluster,
  healthPath: string,
): Promise<boolean> {
  await cluster.configureProxy({ healthPath });
  // Time for the proxy to make its first health check.
  await sleep(1000);
  const { ok, summary, headers } = await send(cluster.transport(), "server/discover");
  lab.draw(cluster.servedBy(headers), SIZE, `server/discover: ${summary}`);
  return ok;
}

/** Opens a subscription, and watches it for a while. */
async function listen(lab: Lab, cluster: Cluster) {
  const started = performance.now();
  const elapsed = (): string => `${Math.round(performance.now() - started)} ms`;
  const seen = { acknowledged: false, dropped: false };
  let replica = -1;
  const transport = cluster.transport({
    onWire({ direction, head }) {
      if (direction === "received" && head) replica = cluster.servedBy(head.headers);
    },
  });
  const signal = AbortSignal.timeout(WATCH_MS);
  const onMessage = (): void => {
    seen.acknowledged = true;
    lab.draw(replica, SIZE, `listen: acknowledged after ${elapsed()}`);
  };
  const request = modernRequest(1, "subscriptions/listen", { notifications: {} });
  await transport.request(request, { signal, onMessage }).catch(() => {
    seen.dropped = !signal.aborted;
  });
  const state = seen.dropped ? "dropped" : seen.acknowledged ? "still open" : "nothing has come";
  lab.draw(replica, SIZE, `listen: ${state} after ${elapsed()}`);
  return seen;
}
