import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Answer } from "../checker/checker.ts";
import type { Exercise } from "../course/course.ts";
import { removeFolder, temporaryFolder } from "../system/folders.ts";

export function keyOf({ exercise, source, helpers = {} }: Answer): string {
  return createHash("sha256")
    .update(JSON.stringify([exercise.id, source, helpers]))
    .digest("hex");
}

/** Keeps the students' code on disk until the report is written, so that memory stays flat. */
export class CodeStore {
  readonly #folder = temporaryFolder();

  put(answer: Answer): string {
    const key = keyOf(answer);
    const files = { [answer.exercise.file]: answer.source, ...answer.helpers };
    const path = join(this.#folder, key);
    if (!existsSync(path)) writeFileSync(path, JSON.stringify(files));
    return key;
  }

  /** The answer and its helpers, by file name. */
  get(key: string): Record<string, string> {
    return JSON.parse(readFileSync(join(this.#folder, key), "utf8"));
  }

  answer(exercise: Exercise, key: string): Answer {
    const { [exercise.file]: source = "", ...helpers } = this.get(key);
    return { exercise, source, helpers };
  }

  discard(): void {
    removeFolder(this.#folder);
  }
}
