// Ending a child is not enough: what it started has to end too.
import { type ChildProcess, execFile, spawnSync } from "node:child_process";
import { onExit } from "signal-exit";
import { after, pause } from "../protocol/timers.ts";

const isWindows = process.platform === "win32";
const LAST_CHANCE_MS = 200;

/** Spawn options that put a child in a process group of its own, which one signal can reach. */
export const AS_TREE = { detached: !isWindows, windowsHide: true };

const running = new Set<ChildProcess>();
let stopWatchingExit: (() => void) | undefined;

/** Ends the child's tree if this process exits first, also on Ctrl-C or SIGTERM. */
export function endWithThisProcess(child: ChildProcess): void {
  running.add(child);
  stopWatchingExit ??= onExit(() => {
    // Nothing asynchronous runs any more, so this blocks while the children clean up.
    const asked = [...running].filter((each) => !isWindows && signalGroup(each, "SIGTERM"));
    const gate = new Int32Array(new SharedArrayBuffer(4));
    if (asked.length > 0) Atomics.wait(gate, 0, 0, LAST_CHANCE_MS);
    for (const each of running) {
      if (!isWindows) signalGroup(each, "SIGKILL");
      else if (isAlive(each)) spawnSync("taskkill", taskkillArguments(each), { windowsHide: true });
    }
  });
}

/** Asks the whole tree to end, and forces it to after `graceMs`. */
export async function endTree(child: ChildProcess, graceMs = 0): Promise<void> {
  if (!isWindows) {
    const deadline = performance.now() + graceMs;
    let isLeft = graceMs > 0 && signalGroup(child, "SIGTERM");
    while (isLeft && performance.now() < deadline) {
      await pause(10);
      isLeft = signalGroup(child, 0);
    }
    signalGroup(child, "SIGKILL");
  } else if (isAlive(child)) {
    // Windows has no signal that lets a process clean up first.
    await new Promise((resolve) => execFile("taskkill", taskkillArguments(child), resolve));
  }
  await exitsWithin(child, 5000);
  running.delete(child);
  if (running.size > 0) return;
  stopWatchingExit?.();
  stopWatchingExit = undefined;
}

export function exitsWithin(child: ChildProcess, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    if (!isAlive(child)) return resolve(true);
    const cancel = after(ms, () => resolve(false));
    child.once("exit", () => {
      cancel();
      resolve(true);
    });
  });
}

function isAlive({ pid, exitCode, signalCode }: ChildProcess): boolean {
  return pid !== undefined && exitCode === null && signalCode === null;
}

/** Says whether any process got the signal. Signal 0 only tests that a process is there. */
function signalGroup(child: ChildProcess, signal: NodeJS.Signals | 0): boolean {
  if (child.pid === undefined) return false;
  try {
    return process.kill(-child.pid, signal);
  } catch {
    // The group is empty, or the child was not started with AS_TREE.
    return isAlive(child) && child.kill(signal);
  }
}

function taskkillArguments({ pid }: ChildProcess): string[] {
  return ["/pid", `${pid}`, "/t", "/f"];
}
