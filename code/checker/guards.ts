import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { syncBuiltinESMExports } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { report } from "./channel.ts";

/** Watches for what a test runner would miss. The result fails if a child process is still alive. */
export function guardProcess(): () => Promise<void> {
  // Otherwise output waits in this process's memory while a loop runs, and is never seen.
  for (const stream of [process.stdout, process.stderr]) {
    (stream as { _handle?: { setBlocking(on: boolean): void } })._handle?.setBlocking(true);
  }

  process.exit = (code) => {
    report({ workbook: "exit", code: Number(code ?? 0) });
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

/** For a tutor that is killed during a busy loop, which lets nothing else run on the main thread. */
export function exitWithParent(): void {
  const watchdog = `const parent = process.ppid;
    setInterval(() => process.ppid === parent || process.kill(-process.pid, "SIGKILL"), 200);`;
  new Worker(watchdog, { eval: true, execArgv: [] }).unref();
}

/** Node's permission model leaves signals open, and one of them starts a debugger in the grader. */
export const DISARM_SOURCE =
  "delete process.kill; delete process._kill; delete process._debugProcess;";

export function disarm(): void {
  new Function(DISARM_SOURCE)();
  syncBuiltinESMExports();
}
