import type { Course, Lesson } from "../course/course.ts";
import { idsIn, type Part, proseWords, SUMMARY_HEADING } from "../course/outline.ts";
import { readQuiz } from "../course/quiz.ts";
import { readOutline } from "../course/routes.ts";

const MAX_STRETCH_WORDS = 400;
const MAX_STEP_WORDS = 330;
// Without this limit, long prose would pass the other two if it began with "Try it."
const MAX_TRY_WORDS = 90;

const isAction = ({ kind }: Part): boolean => kind !== "text" && kind !== "details";
const wordsOf = (part: Part): number => (part.kind === "text" ? proseWords(part.markdown) : 0);

/** The most words of main-path prose that come between two actions, on any route. */
function longestStretch(lesson: Lesson): { words: number; heading: string } {
  const { opening, steps } = readOutline(lesson);
  let longest = { words: 0, heading: "" };
  for (const route of new Set(steps.flatMap(({ routes }) => routes))) {
    let words = proseWords(opening);
    for (const { heading, parts } of steps.filter(({ routes }) => routes.includes(route))) {
      for (const part of parts) {
        words = isAction(part) ? 0 : words + wordsOf(part);
        if (words > longest.words) longest = { words, heading };
      }
    }
  }
  return longest;
}

export function* paceFaults(lesson: Lesson): Generator<string> {
  const { steps } = readOutline(lesson);
  const { words, heading } = longestStretch(lesson);
  if (words > MAX_STRETCH_WORDS) yield `${words} words come before the action in "${heading}"`;
  if (new Set(steps.map(({ slug }) => slug)).size < steps.length)
    yield "two steps have the same heading";
  if (steps.at(-1)?.heading !== SUMMARY_HEADING)
    yield `the last section is not "${SUMMARY_HEADING}"`;

  for (const { heading, parts } of steps.slice(0, -1)) {
    const length = parts.reduce((sum, part) => sum + wordsOf(part), 0);
    if (length > MAX_STEP_WORDS) yield `"${heading}" has ${length} words. Aim for under 300.`;
    const last = parts.findLast(
      (part) => part.kind !== "details" && (isAction(part) || wordsOf(part) > 0),
    );
    if (!last || !isAction(last))
      yield `"${heading}" does not end in a question, an exercise or "Try it."`;
    if (parts.some((part) => part.kind === "try" && proseWords(part.markdown) > MAX_TRY_WORDS)) {
      yield `"Try it." in "${heading}" has over ${MAX_TRY_WORDS} words`;
    }
  }
  const placed = { question: readQuiz(lesson), exercise: lesson.exercises };
  for (const kind of ["question", "exercise"] as const) {
    const [onPage, listed] = [idsIn(steps, kind), placed[kind].map(({ id }) => id)];
    if (onPage.join() !== listed.join()) {
      yield `the page needs <!-- ${kind}: ID --> once for each of these, in order: ${listed.join(", ")}`;
    }
  }
}

export function describePace({ lessons }: Pick<Course, "lessons">): string {
  const stretches = lessons.map((lesson) => ({ lesson, ...longestStretch(lesson) }));
  const [longest] = stretches.sort((a, b) => b.words - a.words);
  return `The longest stretch of prose between two actions: ${longest?.words} words (${longest?.lesson.folder}, "${longest?.heading}"). The limit is ${MAX_STRETCH_WORDS}.`;
}
