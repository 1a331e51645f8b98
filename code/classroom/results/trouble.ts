import type { Exercise } from "../../course/course.ts";
import type { Gradebook } from "../gradebook.ts";

export interface Trouble {
  exercise: Exercise;
  check: string;
  failed: number;
  attempted: number;
  lesson: string;
}

/** The checks that fail most often. Students who did not start the exercise are not counted. */
export function commonTrouble({ exercises, grades }: Gradebook, limit = 15): Trouble[] {
  const all = exercises.flatMap((exercise) => {
    const attempts = grades
      .flatMap((grade) => grade.exercises.filter(({ id }) => id === exercise.id))
      .filter(({ note, totalChecks }) => note !== "not started" && totalChecks > 0);
    const byCheck = new Map<string, Trouble>();
    for (const { name, lesson = exercise.lesson.folder } of attempts.flatMap(
      ({ failedChecks }) => failedChecks,
    )) {
      const trouble = byCheck.get(name) ?? {
        exercise,
        check: name,
        lesson,
        failed: 0,
        attempted: attempts.length,
      };
      trouble.failed += 1;
      byCheck.set(name, trouble);
    }
    return [...byCheck.values()];
  });
  return all.sort((a, b) => b.failed - a.failed).slice(0, limit);
}
