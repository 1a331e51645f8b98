import { type Course, type Exercise, type Lesson, readPage } from "./course.ts";
import { idsIn, type Outline, outlineOf, proseWords, type Route, type Step } from "./outline.ts";

export const ROUTE_PURPOSES: Record<Route, string> = {
  core: "The main ideas, and the five core exercises",
  ship: "The shortest way to a protected server of your own, in a host",
  full: "Every lesson and every exercise",
};

// A careful reader of technical text in a second language.
const WORDS_A_MINUTE = 130;
const MINUTES = { block: 0.5, question: 1, try: 3, exercise: 20 };

const outlines = new Map<string, Outline>();

export function readOutline(lesson: Lesson): Outline {
  const outline = outlines.get(lesson.dir) ?? outlineOf(readPage(lesson));
  outlines.set(lesson.dir, outline);
  return outline;
}

export function stepsOn(route: Route, lesson: Lesson): Step[] {
  return readOutline(lesson).steps.filter(({ routes }) => routes.includes(route));
}

/** The lessons that a route enters, and the exercises that it has. */
export function courseOn(route: Route, course: Course): Course {
  if (route === "full") return course;
  const lessons = course.lessons.filter((lesson) => stepsOn(route, lesson).length > 0);
  const ids = new Set(lessons.flatMap((lesson) => idsIn(stepsOn(route, lesson), "exercise")));
  return { lessons, exercises: course.exercises.filter(({ id }) => ids.has(id)) };
}

/** An estimate for the main path, with its questions and its exercises. */
export function minutesFor(
  route: Route,
  lesson: Lesson,
  exercises: Exercise[] = lesson.exercises,
): number {
  const reading = (markdown: string): number =>
    proseWords(markdown) / WORDS_A_MINUTE +
    ((markdown.match(/^```/gm)?.length ?? 0) / 2) * MINUTES.block;
  const minutes = stepsOn(route, lesson).flatMap(({ parts }) =>
    parts.map((part) => {
      if (part.kind === "text") return reading(part.markdown);
      if (part.kind !== "exercise") return part.kind === "details" ? 0 : MINUTES[part.kind];
      const exercise = exercises.find(({ id }) => id === part.id);
      return exercise ? (exercise.minutes ?? MINUTES.exercise) : 0;
    }),
  );
  return minutes.reduce((sum, each) => sum + each, reading(readOutline(lesson).opening));
}

export function routeMinutes(route: Route, course: Course): number {
  const { lessons, exercises } = courseOn(route, course);
  return lessons.reduce((sum, lesson) => sum + minutesFor(route, lesson, exercises), 0);
}

/** An estimate is told to five minutes, or to half an hour. */
export function roundTime(minutes: number): [count: number, unit: "minutes" | "hours"] {
  if (minutes < 115) return [Math.max(5, Math.round(minutes / 5) * 5), "minutes"];
  return [Math.round(minutes / 30) / 2, "hours"];
}

export function describeTime(minutes: number): string {
  return `about ${roundTime(minutes).join(" ")}`;
}
