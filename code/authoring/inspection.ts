import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Checker } from "../checker/checker.ts";
import { checkFully } from "../checker/hidden-checks.ts";
import { proofsOf } from "../checker/proofs.ts";
import { backUp } from "../course/backup.ts";
import type { Exercise } from "../course/course.ts";
import { readTextIfPresent } from "../course/files.ts";
import { portablePath } from "../course/paths.ts";

/** Gives the text that each generated file should have, by path. */
type Generate = () => Map<string, string> | Promise<Map<string, string>>;

/** One pass over the content in a folder, which prints each fault and counts them. */
export class Inspection {
  faults = 0;
  readonly #root: string;
  readonly #isFrozen: boolean;

  constructor(root: string, isFrozen = false) {
    this.#root = root;
    this.#isFrozen = isFrozen;
  }

  async inspect(
    folder: string,
    find: () => Iterable<string> | AsyncIterable<string>,
  ): Promise<void> {
    const report = (fault: string): void => {
      this.faults += 1;
      console.log(`✗ ${folder}: ${fault}`);
    };
    try {
      for await (const fault of find()) report(fault);
    } catch (error) {
      report((error as Error).message);
    }
  }

  regenerate(folder: string, generate: Generate): Promise<void> {
    return this.inspect(folder, () => this.#write(generate));
  }

  prove(exercise: Exercise, checker: Checker): Promise<void> {
    return this.inspect(exercise.folder, async function* () {
      for (const { claim, source, faultIn } of proofsOf(exercise)) {
        const verdict = await checkFully(checker, { exercise, source });
        const isSkipped = verdict.status === "skipped";
        const fault = isSkipped ? undefined : faultIn(verdict);
        if (fault) yield `${claim}: ${fault}`;
        else console.log(`${isSkipped ? "- skipped" : "✓"} ${exercise.id}: ${claim}`);
      }
    });
  }

  async *#write(generate: Generate): AsyncGenerator<string> {
    for (const [path, content] of await generate()) {
      if (readTextIfPresent(path) === content) continue;
      const shown = portablePath(this.#root, path);
      if (this.#isFrozen) {
        yield `${shown} is out of date. Run this without --frozen.`;
        continue;
      }
      // In a clone, a learner writes their answer in the stub's file, so that file gets a backup.
      if (!path.endsWith(".md")) backUp(this.#root, path);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      console.log(`  wrote ${shown}`);
    }
  }
}
