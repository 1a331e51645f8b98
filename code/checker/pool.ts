import { availableParallelism } from "node:os";
import { Checker, type CheckerOptions } from "./checker.ts";
import type { Answer } from "./overlay.ts";
import type { Verdict } from "./verdict.ts";

/** Checks many answers, one on each core. A checker is started only when all the others are busy. */
export class CheckerPool {
  readonly size = Math.min(availableParallelism(), 8);
  readonly #all: Checker[] = [];
  readonly #idle: Checker[] = [];
  readonly #waiting: ((checker: Checker) => void)[] = [];

  readonly #options: CheckerOptions;

  constructor(options: CheckerOptions = {}) {
    this.#options = options;
  }

  async check(answer: Answer): Promise<Verdict> {
    const checker = await this.#take();
    try {
      return await checker.check(answer);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(checker);
      else this.#idle.push(checker);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#all.map((checker) => checker.close()));
  }

  async #take(): Promise<Checker> {
    const idle = this.#idle.pop();
    if (idle) return idle;
    if (this.#all.length === this.size)
      return new Promise((resolve) => this.#waiting.push(resolve));
    const checker = new Checker(this.#options);
    this.#all.push(checker);
    return checker;
  }
}
