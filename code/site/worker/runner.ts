// The runner's host in a browser. Each worker serves one answer, and is then thrown away.
// biome-ignore-all assist/source/organizeImports: these come before the built-ins are frozen
import "./node/globals.ts";
import "./node/listeners.ts";
import "./node/short-timers.ts";
import "./node/timers.ts";
import "./node/web-crypto.ts";
import "./node/packages.js";
import "../../checker/runner/lockdown.ts";
import { describe } from "../../checker/harness/diagnose.ts";
import { OVER_LIMIT, RUN_LIMITS } from "../../checker/limits.ts";
import { realTimers } from "../../checker/runner/clock.ts";
import type { Runtime } from "../../checker/runner/job.ts";
import { runJob } from "../../checker/runner/run.ts";
import { warmUp } from "../../checker/runner/warm-up.ts";
import { ALIVE, ALIVE_EVERY_MS, type Order, type Report } from "./messages.ts";
import { type Send, startOwnServer } from "./own-server.ts";
import { runExample } from "./run-example.ts";
import { SERVERS, workerRuntime } from "./runtime.ts";
import { useStdio } from "./stdio.ts";

let port: MessagePort | undefined;
let output = "";
let send: Send | undefined;

function report(outcome: Omit<Report, "output">): void {
  port?.postMessage({ ...outcome, output });
  output = "";
}

function stop(reason: string): never {
  report({ stopped: reason });
  port?.close();
  throw new Error(reason);
}

const runtime = workerRuntime(stop);

useStdio("", (_stream, text) => {
  output += text;
  if (output.length > RUN_LIMITS.outputCharacters) stop(OVER_LIMIT.output);
});

/** A launcher is ours, so it can import more than an answer can. */
function trusting(): Runtime {
  const modules = { ...runtime.answerModules([]), ...SERVERS };
  return { ...runtime, answerModules: () => modules };
}

async function obey(order: Order): Promise<unknown> {
  if (order.kind === "request") return send?.(order.method, order.params);
  if (order.kind === "check") return runJob(order.job, runtime);
  if (order.kind === "example") return runExample(order.job, order.modules, runtime);
  send = await startOwnServer(order.job, trusting());
  return undefined;
}

self.onmessage = async ({ data: warmUpRounds, ports }: MessageEvent<number>) => {
  [port] = ports;
  if (!port) return;
  realTimers.setInterval(() => port?.postMessage(ALIVE), ALIVE_EVERY_MS);
  await warmUp(runtime, warmUpRounds);
  output = "";
  port.onmessage = ({ data }: MessageEvent<Order>) =>
    obey(data).then(
      (value) => report({ value }),
      (error) => report({ stopped: describe(error) }),
    );
};
