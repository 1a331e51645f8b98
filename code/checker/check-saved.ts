import { statSync } from "node:fs";
import { dirname } from "node:path";
import type { Exercise } from "../course/course.ts";
import { readTextIfPresent } from "../course/files.ts";
import type { Workspace } from "../course/workspace.ts";
import type { Checker } from "./checker.ts";
import { RUN_LIMITS } from "./limits.ts";
import { failure, type Verdict } from "./verdict.ts";

/** Checks the file that is in the workspace now. */
export async function checkSaved(
  checker: Pick<Checker, "check">,
  workspace: Workspace,
  exercise: Exercise,
): Promise<Verdict> {
  const { id, file } = exercise;
  const path = workspace.answerPath(exercise);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && stats.size > RUN_LIMITS.answerBytes) {
    return failure(id, "your file loads", `${file} is over the limit of 1 MB.`);
  }
  const source = stats?.isFile() ? readTextIfPresent(path) : undefined;
  if (source === undefined) {
    const message = `${file} is missing. Put it back, or get a fresh one with: reset ${id}`;
    return failure(id, "your file loads", message);
  }
  return checker.check({ exercise, source, dir: dirname(path) });
}

export function recordVerdict({ progress }: Workspace, { id, status }: Verdict): void {
  progress.set("exercise", id, status === "failed" ? "todo" : status);
}
