import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, realpathSync, symlinkSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { PACKAGE_ROOT } from "../course/paths.ts";
import type { HostMessage, HostRequest } from "./channel.ts";
import { DISARM_SOURCE } from "./guards.ts";

const MAX_REQUESTS = { link: 200, "peer-start": 40, "peer-input": 5000 };

/** Among vitest's other calls is one that copies any file that the worker names. */
const ALLOWED_CALLS = [
  "fetch",
  "resolve",
  "onQueued",
  "onCollected",
  "onTaskUpdate",
  "onUnhandledError",
  "onAfterSuiteRun",
  "onCancel",
  "getCountOfFailedTests",
  "ensureModuleGraphEntry",
  "resolveSnapshotPath",
  "snapshotSaved",
];

export function isAllowedCall(message: object): boolean {
  return !("m" in message) || ALLOWED_CALLS.includes(String(message.m));
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The workbook's own code and pages, and the packages that they load. */
export function readablePaths(): string[] {
  const own = ["package.json", "code", "docs", "exercises", "lessons", "outputs"].map((name) =>
    join(PACKAGE_ROOT, name),
  );
  const packages: string[] = [];
  for (let folder = PACKAGE_ROOT; folder !== dirname(folder); folder = dirname(folder)) {
    packages.push(join(folder, "node_modules"));
  }
  const all = [...own, ...packages].filter(existsSync).map((path) => realpathSync(path));
  return all.filter((path) => !all.some((other) => other !== path && isInside(other, path)));
}

/** Flags for Node's permission model: no child processes, threads, native code or links. */
function permissionFlags(): string[] {
  const knows = (flag: string): boolean => process.allowedNodeEnvironmentFlags.has(flag);
  const model = knows("--permission") ? "--permission" : "--experimental-permission";
  // Checks serve on loopback, which later versions of Node want named.
  return [model, "--no-warnings", ...(knows("--allow-net") ? ["--allow-net"] : [])];
}

/** The limits of one confined run, and the few things that are done for it from outside. */
export class Confinement {
  readonly #scratch: string;
  readonly #reply: (message: HostMessage) => void;
  readonly #peers = new Map<number, ChildProcess>();
  readonly #counts = new Map<string, number>();

  constructor(scratch: string, reply: (message: HostMessage) => void) {
    this.#scratch = scratch;
    this.#reply = reply;
  }

  get flags(): string[] {
    const reads = [...readablePaths(), this.#scratch].map((path) => `--allow-fs-read=${path}`);
    return [...permissionFlags(), ...reads, `--allow-fs-write=${this.#scratch}`];
  }

  get peerIds(): number[] {
    return [...this.#peers.values()].flatMap(({ pid, exitCode }) =>
      pid && exitCode === null ? pid : [],
    );
  }

  /** Throws on a request that the harness would never make. */
  serve(request: HostRequest): void {
    const count = (this.#counts.get(request.workbook) ?? 0) + 1;
    this.#counts.set(request.workbook, count);
    if (!(count <= MAX_REQUESTS[request.workbook])) throw new Error("too many requests");
    if (request.workbook === "link") this.#link(request.target, request.path);
    else if (request.workbook === "peer-start") this.#startPeer(request.peer, request.program);
    else if (request.text === null) this.#peers.get(request.peer)?.stdin?.end();
    else this.#peers.get(request.peer)?.stdin?.write(String(request.text).slice(0, 100_000));
  }

  end(): void {
    for (const peer of this.#peers.values()) peer.kill("SIGKILL");
  }

  /** Links are absolute and point inside, so moving one afterwards cannot make it point outside. */
  #link(target: string, path: string): void {
    const [to, folder] = [realpathSync(target), realpathSync(dirname(path))];
    // A link to the scratch folder itself would let "link/.." step out of it.
    const isSafe =
      isInside(this.#scratch, to) && isInside(this.#scratch, folder) && to !== this.#scratch;
    if (!isSafe) throw new Error("a link that leaves the scratch folder");
    symlinkSync(to, join(folder, basename(path)), "junction");
  }

  #startPeer(peer: number, program: string): void {
    if (this.#peers.has(peer)) throw new Error("a peer that exists");
    // The program came from the confined process, so it gets no file access at all.
    const args = [...permissionFlags(), "-e", DISARM_SOURCE + program];
    const child = spawn(process.execPath, args, {
      cwd: this.#scratch,
      env: {},
      stdio: ["pipe", "pipe", "ignore"],
    });
    let sent = 0;
    this.#peers.set(peer, child);
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      sent += text.length;
      if (sent > 1_000_000) child.kill("SIGKILL");
      else this.#reply({ peer, text });
    });
    child.on("error", () => {}).on("close", () => this.#reply({ peer, text: null }));
  }
}
