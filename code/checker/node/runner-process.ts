// The checker's end of one runner process.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { environmentForChild } from "../../mcp/node/environment.ts";
import { AS_TREE, endTree, endWithThisProcess, exitsWithin } from "../../mcp/node/process-tree.ts";
import { newFolder, removeFolder } from "../../system/folders.ts";
import { OVER_LIMIT } from "../limits.ts";
import type { Job } from "../runner/job.ts";
import type { CheckResult } from "../verdict.ts";
import type { Report } from "./channel.ts";
import { type Launch, runnerArguments } from "./launch.ts";
import { makeFolder } from "./operating-system.ts";

export type Outcome = { output: string } & ({ results: CheckResult[] } | { stopped: string });

/** The process enforces its own limits. This is for one that is stuck, and is far above them. */
const GIVE_UP_MS = 15 * 60 * 1000;

export class RunnerProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #scratch: string | undefined;
  readonly #startsPrograms: boolean;
  #settle: (outcome: Outcome) => void = () => {};
  #output = "";
  #stopped: Outcome | undefined;
  #ended: Promise<void> | undefined;

  constructor(bundle: string, { mode, needs }: Launch) {
    this.#startsPrograms = needs.includes("programs");
    this.#scratch = needs.includes("files") || this.#startsPrograms ? newFolder() : undefined;
    const args = runnerArguments(bundle, { mode, needs, scratch: this.#scratch });
    const temporary = { TMPDIR: this.#scratch, TEMP: this.#scratch };
    this.#child = spawn(process.execPath, args, {
      cwd: bundle,
      windowsHide: true,
      // Any other runner can start nothing, and ends by itself when this process is gone.
      ...(this.#startsPrograms
        ? { ...AS_TREE, env: { ...environmentForChild(), NODE_OPTIONS: "", ...temporary } }
        : { env: {} }),
    });
    if (this.#startsPrograms) endWithThisProcess(this.#child);
    this.#listen();
  }

  get isUsable(): boolean {
    return this.#ended === undefined;
  }

  async run(job: Job): Promise<Outcome> {
    const timer = setTimeout(() => this.end("The checks never finished."), GIVE_UP_MS);
    this.#tell(job);
    return new Promise<Outcome>((resolve) => {
      this.#settle = resolve;
      if (this.#stopped) resolve(this.#stopped);
    }).finally(() => clearTimeout(timer));
  }

  /** Resolves when the process and its folder are gone. A run in progress stops, for this reason. */
  end(reason = "The run was interrupted."): Promise<void> {
    this.#stopped ??= { stopped: reason, output: this.#output };
    this.#settle(this.#stopped);
    if (!this.#startsPrograms) this.#child.kill("SIGKILL");
    this.#ended ??= (
      this.#startsPrograms ? endTree(this.#child) : exitsWithin(this.#child, 5000)
    ).then(() => {
      if (this.#scratch) removeFolder(this.#scratch);
    });
    return this.#ended;
  }

  #listen(): void {
    const { stdin, stdout, stderr } = this.#child;
    let lastWords = "";
    stdin.on("error", () => {});
    stderr.setEncoding("utf8").on("data", (text: string) => {
      lastWords = (lastWords + text).slice(0, 20_000);
    });
    createInterface({ input: stdout }).on("line", (line) => {
      try {
        this.#hear(JSON.parse(line));
      } catch (error) {
        this.end(`The checks could not run: ${(error as Error).message}`);
      }
    });
    this.#child.on("error", (error) => this.end(`The checks could not start: ${error.message}`));
    this.#child.on("close", (code, signal) => this.end(whyItEnded(lastWords, signal ?? code)));
  }

  #hear(report: Report): void {
    if ("output" in report) this.#output += report.output;
    else if ("stopped" in report) this.end(report.stopped);
    else if ("results" in report) this.#settle({ results: report.results, output: this.#output });
    else if ("makeFolder" in report && this.#scratch)
      this.#tell(makeFolder(report.makeFolder, this.#scratch));
    else throw new Error('a check that makes a folder needs "needs": ["files"] in exercise.json');
  }

  #tell(message: unknown): void {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }
}

function whyItEnded(lastWords: string, status: unknown): string {
  if (lastWords.includes("over the limit: processor")) return OVER_LIMIT.processor;
  if (/over the limit: memory|out of memory|invalid (table )?size/.test(lastWords))
    return OVER_LIMIT.memory;
  return `The checks ended without a verdict (${status}).\n${lastWords.slice(0, 1000)}`.trim();
}
