import { OVER_LIMIT, RUN_LIMITS } from "../limits.ts";
import { realTimers } from "./clock.ts";

const SAMPLE_MS = 1000;
const MAX_STRETCH = 5;

/** Thrown in place of a result that did not come in time. */
export class TimedOut extends Error {}

/**
 * Counts time as an idle machine would. Each second, it measures how much slower than usual this
 * process runs, and counts that much less. So a busy machine gives the same verdict, only later.
 */
export class Patience {
  readonly #slowdown: () => number;
  #inAll = 0;
  #hasEnded = false;
  #step: { used: number; message: string; giveUp(error: Error): void } | undefined;

  constructor(slowdown: () => number) {
    this.#slowdown = slowdown;
    this.#sampleAfter(SAMPLE_MS);
  }

  within<Value>(work: Promise<Value>, message: string): Promise<Value> {
    return new Promise((resolve, giveUp) => {
      // The first sample may come at any moment, so it does not count.
      this.#step = { used: Number.NaN, message, giveUp };
      work.then(resolve, giveUp);
    });
  }

  end(): void {
    this.#hasEnded = true;
  }

  #sampleAfter(ms: number): void {
    realTimers.setTimeout(() => {
      if (this.#hasEnded) return;
      const slowdown = Math.max(1, this.#slowdown());
      this.#count(ms / slowdown);
      // Measuring takes processor time too, so on a busy machine it is done less often.
      this.#sampleAfter(SAMPLE_MS * Math.min(slowdown, MAX_STRETCH));
    }, ms);
  }

  #count(ms: number): void {
    const step = this.#step;
    this.#inAll += ms;
    if (!step) return;
    step.used = Number.isNaN(step.used) ? 0 : step.used + ms;
    // Rounded, because even on an idle machine a sample counts for a little less than its length.
    if (Math.round(step.used / 1000) * 1000 >= RUN_LIMITS.checkMs)
      step.giveUp(new TimedOut(step.message));
    else if (this.#inAll >= RUN_LIMITS.runMs) step.giveUp(new TimedOut(OVER_LIMIT.run));
  }
}
