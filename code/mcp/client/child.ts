import type { ChildProcess } from "node:child_process";
import spawn from "cross-spawn";

export interface ChildOptions {
  cwd?: string;
  /** Added to this process's environment. */
  env?: Record<string, string | undefined>;
  /** Gets the server's logs. By default they go to this process's stderr. */
  onStderr?: (text: string) => void;
  /** Starts the process in some other way, such as in a sandbox. */
  launch?: (command: readonly string[]) => ChildProcess;
}

const STOP_STEP_MS = 1000;

export function startChild([program = "", ...args]: readonly string[], options: ChildOptions) {
  const { cwd, onStderr } = options;
  // The token is for the server at a URL. No program that we start has a claim to it.
  const env = { ...process.env, MCP_TOKEN: undefined, ...options.env };
  const child: ChildProcess = spawn(program, args, {
    cwd,
    env,
    stdio: ["pipe", "pipe", onStderr ? "pipe" : "inherit"],
  });
  if (onStderr) child.stderr?.setEncoding("utf8").on("data", onStderr);
  // A write to a dead child fails. Its exit is what gets reported.
  child.stdin?.on("error", () => {});
  return child;
}

/** Closes stdin, waits, and only then uses force (STD-4). */
export async function stopChild(child: ChildProcess): Promise<void> {
  if (child.pid !== undefined && child.exitCode === null && child.signalCode === null) {
    const exited = new Promise((resolve) => child.once("exit", resolve));
    child.stdin?.end();
    const terminate = setTimeout(() => child.kill("SIGTERM"), STOP_STEP_MS);
    const kill = setTimeout(() => child.kill("SIGKILL"), 2 * STOP_STEP_MS);
    await exited;
    clearTimeout(terminate);
    clearTimeout(kill);
  }
  // A grandchild may still hold the pipes open.
  for (const stream of child.stdio) stream?.destroy();
}
