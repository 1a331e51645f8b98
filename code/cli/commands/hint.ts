import { readHints } from "../../course/course.ts";
import { findExercise } from "../../course/find.ts";
import { Workspace } from "../../course/workspace.ts";
import { renderHints } from "../../tutor/hints-view.ts";

export function run(id: string): void {
  const workspace = Workspace.current();
  const exercise = findExercise(workspace.course, id);
  workspace.revealHint(exercise);
  console.log(renderHints(workspace.hintsShown(exercise), readHints(exercise).length).join("\n\n"));
}
