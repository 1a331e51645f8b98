import { portablePath } from "../../course/paths.ts";
import { solutionPath } from "../../course/regions.ts";
import { Workspace } from "../../course/workspace.ts";
import { color, progressBar } from "../../terminal/style.ts";
import { wrapLines } from "../../terminal/wrap.ts";

const LABELS = {
  passed: color.green("passed "),
  skipped: color.yellow("skipped"),
  todo: "todo   ",
};

export function run({ json }: { json?: boolean }): void {
  const workspace = Workspace.current();
  const { lessons, exercises } = workspace.course;
  if (json) {
    const rows = exercises.map((exercise) => ({
      id: exercise.id,
      lesson: exercise.lesson.folder,
      title: exercise.title,
      status: workspace.statusOf(exercise),
      file: portablePath(workspace.root, workspace.answerPath(exercise)),
      solution: portablePath(workspace.root, solutionPath(exercise)),
    }));
    return console.log(JSON.stringify(rows, null, 2));
  }
  const lines = lessons.flatMap((lesson) => [
    color.bold(`${lesson.folder.slice(0, 2)} ${lesson.title}`),
    ...lesson.exercises.map((exercise) => {
      const kind = exercise.core ? " (core)" : exercise.hunt ? " (bug hunt)" : "";
      return `   ${LABELS[workspace.statusOf(exercise)]} ${exercise.id}${color.dim(kind)}`;
    }),
  ]);
  console.log(
    `${wrapLines(lines.join("\n"))}\n\n${progressBar(workspace.passedCount(), exercises.length)}`,
  );
}
