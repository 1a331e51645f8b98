import { exitMessage } from "../../checker/limits.ts";
import type { Job } from "../../checker/runner/job.ts";
import type { CheckResult } from "../../checker/verdict.ts";
import { LEFT_OUT_STATUS } from "../worker/left-out.ts";
import type { Report } from "../worker/messages.ts";
import { Sandbox } from "./sandbox.ts";

/** Runs the checks of one exercise, with the lean scripts for as long as those are enough. */
export class Checks {
  #sandbox: Sandbox;

  constructor({ needs }: Job) {
    this.#sandbox = new Sandbox({ isLean: needs.includes("sdk") });
  }

  /** Gives undefined if a newer run has taken this one's place. */
  async run(job: Job): Promise<Report<CheckResult[]> | undefined> {
    const sandbox = this.#sandbox;
    const run = sandbox.fresh();
    const report = await run.order<CheckResult[]>({ kind: "check", job });
    run.end();
    if (!sandbox.isLean || report?.stopped !== exitMessage(LEFT_OUT_STATUS)) return report;
    sandbox.close();
    this.#sandbox = new Sandbox();
    return this.run(job);
  }

  /** Ends the run that is under way, if there is one. */
  cancel(): void {
    this.#sandbox.cancel();
  }

  prepare(): void {
    this.#sandbox.prepare();
  }
}
