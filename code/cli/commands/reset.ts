import { findExercise } from "../../course/find.ts";
import { portablePath } from "../../course/paths.ts";
import { Workspace } from "../../course/workspace.ts";

export function run(id: string): void {
  const workspace = Workspace.current();
  const exercise = findExercise(workspace.course, id);
  const backup = workspace.reset(exercise);
  console.log(`${portablePath(process.cwd(), workspace.answerPath(exercise))} is a fresh stub.`);
  if (backup) console.log(`Your version is in ${portablePath(process.cwd(), backup)}`);
}
