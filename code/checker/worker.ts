import { type ChildProcess, fork, spawnSync } from "node:child_process";
import { EventEmitter } from "node:events";
import { join } from "node:path";
import type { PoolOptions, PoolWorker, WorkerRequest } from "vitest/node";
import { OUT_OF_MEMORY, RUN_LIMITS, type WorkerEvent } from "./limits.ts";

const IS_WINDOWS = process.platform === "win32";
const alive = new Set<CheckWorker>();

process.on("exit", () => {
  for (const worker of alive) worker.kill();
});

/** One process for one run of one exercise, with limits on what the learner's code can do in it. */
export class CheckWorker implements PoolWorker {
  readonly name = "workbook";
  /** Why the run was cut short, in words for the learner. */
  fault: string | undefined;
  readonly #events = new EventEmitter();
  readonly #children = new Set<number>();
  readonly #output: Buffer[] = [];
  #outputBytes = 0;
  #process: ChildProcess | undefined;
  #closed: Promise<unknown> | undefined;
  #checkFile: string | undefined;
  #deadline: NodeJS.Timeout | undefined;
  #killed = false;

  get output(): string {
    return Buffer.concat(this.#output).toString();
  }

  get isUsable(): boolean {
    return !this.#killed;
  }

  launch({ distPath, env, execArgv }: PoolOptions): this {
    const child = fork(join(distPath, "workers", "forks.js"), [], {
      env: { ...env, NO_COLOR: "1", FORCE_COLOR: undefined },
      execArgv,
      stdio: "pipe",
      serialization: "advanced",
      // Its own process group, so that one signal also ends whatever it started.
      detached: !IS_WINDOWS,
    });
    this.#process = child;
    this.#closed = new Promise((resolve) => child.once("exit", resolve).once("error", resolve));
    alive.add(this);
    child.stdin?.on("error", () => {});
    child.stdout?.on("data", (chunk: Buffer) => this.#collect(chunk));
    child.stderr?.on("data", (chunk: Buffer) => this.#collect(chunk));
    child.on("message", (message: object) => {
      if ("workbook" in message) this.#notice(message as WorkerEvent);
      else this.#events.emit("message", message);
    });
    child.on("error", (error) => this.kill(`The checks could not run: ${error.message}`));
    child.on("exit", (code, signal) => {
      // Its last words may still be in the pipe.
      setImmediate(() => {
        this.kill(this.#explainExit(signal ?? `status ${code}`));
        this.#events.emit("exit");
      });
    });
    if (this.#killed) this.#signal();
    else if (this.#checkFile) child.stdin?.write(this.#checkFile);
    return this;
  }

  /** Tells the waiting process which checks to run. */
  release(checkFile: string): void {
    this.#checkFile = checkFile;
    this.#process?.stdin?.write(checkFile);
  }

  kill(fault?: string): void {
    if (this.#killed) return;
    this.#killed = true;
    this.fault = fault;
    clearTimeout(this.#deadline);
    this.#signal();
  }

  on(event: string, callback: (argument: unknown) => void): void {
    this.#events.on(event, callback);
  }

  off(event: string, callback: (argument: unknown) => void): void {
    this.#events.off(event, callback);
  }

  send(message: WorkerRequest): void {
    if (message.type === "stop") {
      // Nothing in the process is worth a graceful end, and it may be unable to answer.
      this.#events.emit("message", { type: "stopped", __vitest_worker_response__: true });
    } else if (this.#killed && message.type === "start") {
      this.#refuseStart();
    } else if (this.#process?.connected) {
      this.#process.send(message, () => {});
      if (message.type === "start") this.#closed?.then(() => this.#refuseStart());
    }
  }

  async start(): Promise<void> {}

  async stop(): Promise<void> {
    this.kill();
    await this.#closed;
  }

  deserialize(data: unknown): unknown {
    return data;
  }

  /** vitest would wait a minute for a dead process to say that it has started. */
  #refuseStart(): void {
    const error = new Error("The worker ended before it started");
    this.#events.emit("message", { type: "started", error, __vitest_worker_response__: true });
  }

  #signal(): void {
    alive.delete(this);
    for (const pid of [this.#process?.pid, ...this.#children]) if (pid) killTree(pid);
  }

  #notice(event: WorkerEvent): void {
    if (event.workbook === "started") {
      const fault =
        `Your code timed out: it ran for ${RUN_LIMITS.runMs / 1000} seconds and was stopped. ` +
        "Look for an endless loop, or for an await that never settles.";
      this.#deadline ??= setTimeout(() => this.kill(fault), RUN_LIMITS.runMs);
    } else if (event.workbook === "exit") {
      this.kill(`Your code called process.exit(${event.code ?? ""}). Return or throw instead.`);
    } else if (event.running) {
      this.#children.add(event.pid);
    } else {
      this.#children.delete(event.pid);
    }
  }

  #collect(chunk: Buffer): void {
    this.#outputBytes += chunk.length;
    if (this.#outputBytes <= RUN_LIMITS.outputBytes) this.#output.push(chunk);
    else this.kill("Your code flooded the console with over 1 MB of output, and was stopped.");
  }

  #explainExit(how: string): string {
    if (this.output.includes(OUT_OF_MEMORY) || this.output.includes("heap out of memory")) {
      return "Your code ran out of memory (the limit is 1 GB). Look for something that grows without end.";
    }
    return `Your code made the process exit (${how}) before the checks were done.`;
  }
}

function killTree(pid: number): void {
  if (IS_WINDOWS) {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore" });
    return;
  }
  for (const target of [-pid, pid]) {
    try {
      process.kill(target, "SIGKILL");
    } catch {
      // It has gone already, or it leads no group.
    }
  }
}
