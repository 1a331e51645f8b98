import { join } from "node:path";
import { RUN_LIMITS } from "../limits.ts";
import type { Need } from "../runner/job.ts";

export interface Launch {
  /**
   * "standby" warms up while it waits for its job. "series" takes one job after another.
   * "cache" only prepares the code cache.
   */
  mode: "now" | "standby" | "series" | "cache";
  needs: Need[];
  /** A folder that the process may read. */
  scratch?: string;
}

/** Node's arguments for a runner process. */
export function runnerArguments(bundle: string, { mode, needs, scratch }: Launch): string[] {
  const { processorMs, memoryBytes } = RUN_LIMITS;
  return [
    "--no-warnings",
    // A run is over before optimizing or collecting garbage could pay off.
    "--no-opt",
    "--min-semi-space-size=8",
    // An answer that is data runs none of its author's code, and its check has to start a program.
    ...(needs.includes("programs") ? [] : permissionFlags([bundle, scratch ?? []].flat(), needs)),
    join(bundle, "boot.cjs"),
    JSON.stringify({ processorMs, memoryBytes, parent: process.pid }),
    mode,
  ];
}

/** Node's permission model: the process writes no file, and starts no program and no native code. */
function permissionFlags(readable: string[], needs: Need[]): string[] {
  const knows = (flag: string): boolean => process.allowedNodeEnvironmentFlags.has(flag);
  return [
    knows("--permission") ? "--permission" : "--experimental-permission",
    ...readable.map((path) => `--allow-fs-read=${path}`),
    // For the thread that watches the limits.
    "--allow-worker",
    ...(needs.includes("sockets") && knows("--allow-net") ? ["--allow-net"] : []),
  ];
}
