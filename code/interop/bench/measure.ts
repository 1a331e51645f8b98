import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

export async function timed(action: () => unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** Takes turns, so that a change in the machine's mood falls on every side alike. Gives medians. */
export async function sideBySide<Name extends string>(
  rounds: number,
  sides: Record<Name, () => Promise<number>>,
) {
  const samples = new Map<string, number[]>();
  for (let round = 0; round < rounds; round++) {
    for (const [name, measure] of Object.entries<() => Promise<number>>(sides)) {
      samples.set(name, [...(samples.get(name) ?? []), await measure()]);
    }
  }
  return Object.fromEntries([...samples].map(([name, values]) => [name, median(values)])) as Record<
    Name,
    number
  >;
}

/** Calls a second, from `workers` callers that each wait for an answer, after a warm-up. */
export async function callRate(
  call: () => Promise<unknown>,
  workers: number,
  ms = 1500,
): Promise<number> {
  const run = async (duration: number): Promise<number> => {
    const start = performance.now();
    let calls = 0;
    const work = async (): Promise<void> => {
      for (; performance.now() - start < duration; calls++) await call();
    };
    await Promise.all(Array.from({ length: workers }, work));
    return (1000 * calls) / (performance.now() - start);
  };
  await run(ms / 2);
  return run(ms);
}

export function start([program = "", ...args]: readonly string[], cwd?: string): ChildProcess {
  const env = {
    ...process.env,
    INIT_CWD: undefined,
    CI: undefined,
    NO_COLOR: "1",
    FORCE_COLOR: undefined,
  };
  return spawn(program, args, { cwd, env, stdio: ["pipe", "pipe", "ignore"] });
}

export function runTime(command: readonly string[], cwd?: string, expected = [0]): Promise<number> {
  return timed(async () => {
    const child = start(command, cwd);
    child.stdout?.resume();
    const [status] = await once(child, "close");
    if (!expected.includes(status)) throw new Error(`${command.join(" ")} ended with ${status}`);
  });
}

/** Resolves when the child prints the pattern from now on. */
export function prints(child: ChildProcess, pattern: RegExp): Promise<void> {
  return new Promise((resolve, reject) => {
    let seen = "";
    const timer = setTimeout(
      () => reject(new Error(`${child.spawnargs.join(" ")} never printed ${pattern}:\n${seen}`)),
      60_000,
    );
    child.stdout?.on("data", function onData(chunk) {
      seen += chunk;
      if (!pattern.test(seen)) return;
      clearTimeout(timer);
      child.stdout?.off("data", onData);
      resolve();
    });
  });
}

export async function stop(child: ChildProcess): Promise<void> {
  if (child.exitCode === null && child.kill()) await once(child, "exit");
}

/** In MB, from Linux's /proc. VmHWM is the peak. */
export function memoryOf(pid: number | undefined, field: "VmRSS" | "VmHWM"): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) / 1024;
}

export function row(
  what: string,
  figures: Record<string, number>,
  unit: string,
  verdict = "",
): void {
  const shown = (value: number): string =>
    value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 2 : 0 });
  const parts = Object.entries(figures).map(([name, value]) => `${name} ${shown(value)}`);
  console.log(`${what} (${unit}): ${parts.join(", ")}${verdict && `\n    => ${verdict}`}`);
}

export function times(ratio: number): string {
  return `${ratio.toFixed(2)}x`;
}
