import type { Exercise, Lesson } from "../course/course.ts";
import type { Part } from "../course/outline.ts";
import { stepsOn } from "../course/routes.ts";
import type { Workspace } from "../course/workspace.ts";

/** One page of the tutor. `key` names it in the learner's progress. */
export type Stop = { key: string; title: string } & (
  | { kind: "welcome"; lesson?: undefined }
  | { kind: "reading"; lesson: Lesson; parts: Part[]; opensLesson: boolean; opensStep: boolean }
  | { kind: "exercise"; lesson: Lesson; exercise: Exercise }
);

const WELCOME: Stop = { kind: "welcome", key: "welcome", title: "Welcome" };

/** The pages of the learner's route, in order. A question ends a page, and an exercise is one. */
export function stopsOf({ course, route }: Workspace): Stop[] {
  const stops: Stop[] = [WELCOME];
  for (const lesson of course.lessons) {
    for (const { heading: title, slug, parts: all } of stepsOn(route, lesson)) {
      let parts: Part[] = [];
      let pageNumber = 0;
      const endPage = (): void => {
        if (parts.length === 0) return;
        const opensLesson = stops.at(-1)?.lesson !== lesson;
        const key = `step ${lesson.id} ${slug} ${++pageNumber}`;
        stops.push({
          kind: "reading",
          key,
          title,
          lesson,
          parts,
          opensLesson,
          opensStep: pageNumber === 1,
        });
        parts = [];
      };
      for (const [index, part] of all.entries()) {
        if (part.kind !== "exercise") parts.push(part);
        // Details that follow a question belong to the same page.
        const hasQuestion = parts.some(({ kind }) => kind === "question");
        if (part.kind === "exercise" || (hasQuestion && all[index + 1]?.kind !== "details"))
          endPage();
        const exercise =
          part.kind === "exercise" && course.exercises.find(({ id }) => id === part.id);
        if (exercise) stops.push(exerciseStop(exercise));
      }
      endPage();
    }
    // Our lessons do not mention a teacher's own exercises, so those follow the lesson's last step.
    const unplaced = course.exercises.filter(
      (exercise) =>
        exercise.lesson === lesson &&
        exercise.isOwn &&
        !stops.some(({ key }) => key === `exercise ${exercise.id}`),
    );
    if (route === "full") stops.push(...unplaced.map(exerciseStop));
  }
  return stops;
}

function exerciseStop(exercise: Exercise): Stop {
  const { id, title, lesson } = exercise;
  return { kind: "exercise", key: `exercise ${id}`, title, lesson, exercise };
}

/** Where the tutor stopped. With no record: the first lesson that has work left, or the welcome. */
export function resumeIndex(workspace: Workspace, stops: Stop[]): number {
  const { position = "" } = workspace;
  // A position can name a page that is gone, such as "quiz ID". Its lesson is then the nearest place.
  const [kind, lessonId] = position.split(" ");
  const inLesson = ({ lesson }: Stop): boolean => lesson !== undefined && lesson.id === lessonId;
  const current = workspace.currentExercise()?.lesson;
  const candidates = [
    stops.findIndex(({ key }) => key === position),
    kind === "quiz" ? stops.findLastIndex(inLesson) : stops.findIndex(inLesson),
    current && workspace.tally().passed > 0
      ? stops.findIndex(({ lesson }) => lesson === current)
      : 0,
  ];
  return candidates.find((index) => index !== -1) ?? 0;
}

export function describeStop(workspace: Workspace, stop: Stop): string {
  if (stop.kind === "welcome")
    return workspace.isAssignment ? "  Welcome" : "  Welcome, and the routes";
  const number = stop.lesson.folder.slice(0, 2);
  if (stop.kind === "exercise") {
    const mark = { passed: "✓", skipped: "-", todo: " " }[workspace.statusOf(stop.exercise)];
    return `${mark} ${number}   exercise ${stop.exercise.id}${stop.exercise.core ? " *" : ""}`;
  }
  if (!stop.opensLesson) return `  ${number}   ${stop.title}`;
  const score = workspace.progress.get("quiz", stop.lesson.id);
  const mark = score && score.right === score.total ? "✓" : " ";
  return `${mark} ${number} ${stop.lesson.title}${score ? ` (quiz ${score.right}/${score.total})` : ""}`;
}
