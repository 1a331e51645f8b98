import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { OUT_OF_MEMORY, RUN_LIMITS, type WorkerEvent } from "./limits.ts";

const send = process.send?.bind(process);

export function report(event: WorkerEvent): void {
  send?.(event);
}

// It has a thread of its own, because a busy loop lets nothing else run on the main one.
const WATCHDOG = `
  const parent = process.ppid;
  setInterval(() => {
    const isFull = process.memoryUsage.rss() > ${RUN_LIMITS.memoryBytes};
    if (isFull) require("node:fs").writeSync(2, ${JSON.stringify(`\n${OUT_OF_MEMORY}\n`)});
    if (!isFull && process.ppid === parent) return;
    process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGKILL");
  }, 50);`;

/** Watches for what a test runner would miss. The result fails if a child process is still alive. */
export function guardProcess(): () => Promise<void> {
  new Worker(WATCHDOG, { eval: true, execArgv: [] }).unref();

  // Otherwise output waits in this process's memory while a loop runs, and is never seen.
  for (const stream of [process.stdout, process.stderr]) {
    (stream as { _handle?: { setBlocking(on: boolean): void } })._handle?.setBlocking(true);
  }

  process.exit = (code) => {
    report({ workbook: "exit", code });
    throw new Error("process.exit() was called");
  };

  const children = new Set<ChildProcess>();
  subscribe("child_process", (event) => {
    const { process: child } = event as { process: ChildProcess };
    // The event comes just before the child has a pid.
    queueMicrotask(() => {
      const { pid } = child;
      if (pid === undefined) return;
      children.add(child);
      report({ workbook: "child", pid, running: true });
      child.once("exit", () => {
        children.delete(child);
        report({ workbook: "child", pid, running: false });
      });
    });
  });

  return async () => {
    for (let waited = 0; children.size > 0 && waited < 500; waited += 10) await sleep(10);
    const names = [...children].map((child) => child.spawnargs.join(" ").slice(0, 60));
    if (names.length > 0) throw new Error(`Your code left a child process running: ${names}`);
  };
}
