import { availableParallelism } from "node:os";
import { join } from "node:path";
import { CHECK_FILE, type Exercise } from "../course/course.ts";
import { readText } from "../course/files.ts";
import { explained } from "./explain.ts";
import { OVER_LIMIT } from "./limits.ts";
import { runnerBundle } from "./node/runner-bundle.ts";
import { type Outcome, RunnerProcess } from "./node/runner-process.ts";
import { tidyOutput } from "./output.ts";
import type { Job, Need } from "./runner/job.ts";
import { failure, type Verdict, verdictOf } from "./verdict.ts";

export interface Answer {
  exercise: Exercise;
  source: string;
  /** The learner's other files in the same folder, by name. */
  helpers?: Record<string, string>;
}

/** Checks answers, several at a time. Each gets a fresh process, so none can affect another. */
export class Checker {
  /** One more than there are cores, because a check spends part of its time waiting. */
  readonly size = Math.min(availableParallelism() + 1, 8);
  readonly #keepsStandby: boolean;
  readonly #running = new Set<RunnerProcess>();
  readonly #ending = new Set<Promise<void>>();
  readonly #waiting: (() => void)[] = [];
  #free = this.size;
  #standby: { runner: RunnerProcess; needs: string } | undefined;
  #isClosed = false;

  /** With `standby`, a warm process waits for the next save. */
  constructor({ standby = false } = {}) {
    this.#keepsStandby = standby;
  }

  async check(answer: Answer, checkPath = join(answer.exercise.dir, CHECK_FILE)): Promise<Verdict> {
    const job = jobFor(answer, readText(checkPath));
    const [outcome] = await this.#inTurn(() => this.#run([job]));
    return verdictFrom(outcome as Outcome, answer.exercise);
  }

  /** Checks answers to one exercise in one process. That is much faster, but they have to be trusted. */
  async checkTogether(exercise: Exercise, sources: string[]): Promise<Verdict[]> {
    const checks = readText(join(exercise.dir, CHECK_FILE));
    const jobs = sources.map((source) => jobFor({ exercise, source }, checks));
    const outcomes: Outcome[] = [];
    while (outcomes.length < jobs.length)
      outcomes.push(...(await this.#inTurn(() => this.#run(jobs.slice(outcomes.length)))));
    return outcomes.map((outcome) => verdictFrom(outcome, exercise));
  }

  /** Ends the runs in progress, which then give a failed verdict. */
  interrupt(): void {
    for (const runner of this.#running) this.#end(runner);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.interrupt();
    if (this.#standby) this.#end(this.#standby.runner);
    await Promise.all(this.#ending);
  }

  async #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    if (this.#free > 0) this.#free -= 1;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free += 1;
    }
  }

  /** Runs the jobs in one process, up to the first that does not finish. */
  async #run(jobs: Job[]): Promise<Outcome[]> {
    const needs = jobs[0]?.needs ?? [];
    const bundle = await runnerBundle();
    const packages = needs.includes("sdk")
      ? await (await import("./sdk/source.ts")).sdkSource()
      : undefined;
    if (this.#isClosed)
      return jobs.map(() => ({ stopped: "The run was interrupted.", output: "" }));
    const runner =
      jobs.length > 1
        ? new RunnerProcess(bundle, { mode: "series", needs })
        : (this.#takeStandby(needs) ?? new RunnerProcess(bundle, { mode: "now", needs }));
    this.#running.add(runner);
    const outcomes: Outcome[] = [];
    for (const job of jobs) {
      const outcome = await runner.run({ ...job, packages });
      outcomes.push(outcome);
      if (!hasFinished(outcome)) break;
    }
    this.#running.delete(runner);
    // The verdict is delivered first, because ending and starting a process take a few milliseconds.
    this.#track(
      new Promise((resolve) => setImmediate(resolve)).then(() => {
        this.#prepareStandby(bundle, needs);
        return runner.end();
      }),
    );
    return outcomes;
  }

  #takeStandby(needs: Need[]): RunnerProcess | undefined {
    const standby = this.#standby;
    this.#standby = undefined;
    if (standby?.runner.isUsable && standby.needs === needs.join()) return standby.runner;
    if (standby) this.#end(standby.runner);
    return undefined;
  }

  #prepareStandby(bundle: string, needs: Need[]): void {
    if (!this.#keepsStandby || this.#isClosed) return;
    this.#standby ??= {
      runner: new RunnerProcess(bundle, { mode: "standby", needs }),
      needs: needs.join(),
    };
  }

  #end(runner: RunnerProcess): void {
    this.#track(runner.end());
  }

  #track(ending: Promise<void>): void {
    this.#ending.add(ending);
    ending.then(() => this.#ending.delete(ending));
  }
}

export function jobFor({ exercise, source, helpers }: Answer, checks: string): Job {
  const { file, needs = [], withholds = {} } = exercise;
  return { checks, file, answer: { ...helpers, [file]: source }, needs, withholds };
}

function hasFinished(outcome: Outcome): boolean {
  return "results" in outcome && outcome.results.every(({ cause }) => cause !== OVER_LIMIT.check);
}

function verdictFrom(outcome: Outcome, exercise: Exercise): Verdict {
  const output = tidyOutput(outcome.output);
  if ("stopped" in outcome)
    return failure(exercise.id, "your code finishes", outcome.stopped, output);
  const checks = outcome.results.map((result) => explained(result, exercise));
  return verdictOf(exercise.id, checks, output);
}
