import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import {
  CHECK_FILE,
  type Course,
  type Exercise,
  type Lesson,
  readHints,
  readPage,
} from "../course/course.ts";
import { readText } from "../course/files.ts";
import { readKnownAnswers } from "../course/known-answers.ts";
import { ROUTES, type Route } from "../course/outline.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { readQuiz } from "../course/quiz.ts";
import { versionsOf } from "../course/regions.ts";
import { stepsOn } from "../course/routes.ts";
import { allRules } from "../course/rules.ts";
import { lessonsUpTo, whereTaught } from "../course/sections.ts";
import { paceFaults } from "./pace.ts";

const RULE_ID = /"([A-Z]{2,}-\d+)"/g;

export function* lessonFaults(lesson: Lesson): Generator<string> {
  const page = readPage(lesson);
  yield* brokenLinks(page, lesson.dir);
  if (!page.includes("<!-- time -->")) yield "README.md needs <!-- time --> in its opening";
  if (!page.includes("<!-- diagram: ")) yield "README.md has no diagram";
  for (const [, before, language] of page.matchAll(/^(.*)\n```(ts|json|http|mermaid|nginx)$/gm)) {
    if (!before?.startsWith("<!-- ")) yield `a ${language} block is not pulled from code that runs`;
  }
  if (readQuiz(lesson).length < 4) yield "quiz.yaml needs four or more questions";
  yield* quizFaults(lesson);
  yield* paceFaults(lesson);
}

/** A teacher's lesson only has to work in the tutor. Our rules of style do not apply to it. */
export function* ownLessonFaults(lesson: Lesson): Generator<string> {
  if (stepsOn("full", lesson).length === 0) yield 'README.md needs a "## " section';
  yield* quizFaults(lesson);
}

function* quizFaults(lesson: Lesson): Generator<string> {
  const quiz = readQuiz(lesson);
  for (const [index, { id, question, options = [] }] of quiz.entries()) {
    const texts = [question, ...options.flatMap(({ text, why }) => [text, why])];
    if (
      !/^[a-z\d]+(-[a-z\d]+)*$/.test(id ?? "") ||
      quiz.findIndex((other) => other.id === id) < index
    ) {
      yield `question ${index + 1} needs an id of its own, such as lost-update`;
    }
    if (!texts.every((text) => typeof text === "string" && text !== "")) {
      yield `question ${index + 1} needs its question, and a text and a why for each option`;
    }
    if (options.length < 3 || options.filter(({ correct }) => correct).length !== 1) {
      yield `question ${index + 1} needs three or more options, of which one is correct`;
    }
  }
}

export function* exerciseFaults(exercise: Exercise, course: Course): Generator<string> {
  if (readHints(exercise).length !== 3) yield 'hints.md needs three "## " sections';
  const { stub, solution } = versionsOf(exercise);
  if (stub === solution) yield "the solution has no <solution> region";
  yield* brokenLinks(readPage(exercise), exercise.dir);
  yield* brokenLinks(readPage({ dir: exercise.solutionDir }), exercise.solutionDir);

  const { wrong } = readKnownAnswers(exercise);
  if (wrong.length < 3) yield "answers.yaml needs three or more wrong answers";
  for (const { name, caughtBy } of wrong) if (!caughtBy) yield `"${name}" needs caughtBy`;

  const taught = lessonsUpTo(exercise.lesson, course.lessons);
  const cited = [...readText(join(exercise.dir, CHECK_FILE)).matchAll(RULE_ID)];
  const areas = new Set([...allRules().keys()].map((id) => id.split("-")[0]));
  for (const id of new Set(cited.map(([, id = ""]) => id))) {
    if (!areas.has(id.split("-")[0])) continue;
    if (!allRules().has(id)) yield `a check cites ${id}, which is not in docs/rules.md`;
    else if (!whereTaught(id, taught)) yield `a check cites ${id}, which no lesson so far teaches`;
    else {
      for (const route of routesThatSkip(id, exercise, course)) {
        yield `a check cites ${id}, which the main path of the ${route} route has not taught yet`;
      }
    }
  }
}

/** The routes that reach the exercise before their main text has cited the rule. */
function routesThatSkip(ruleId: string, exercise: Exercise, { lessons }: Course): Route[] {
  return ROUTES.filter((route) => {
    const parts = lessons
      .filter(({ number }) => number <= exercise.lesson.number)
      .flatMap((lesson) => stepsOn(route, lesson).flatMap((step) => step.parts));
    const at = parts.findIndex((part) => part.kind === "exercise" && part.id === exercise.id);
    const read = parts.slice(0, at).flatMap((part) => (part.kind === "text" ? part.markdown : []));
    return at !== -1 && ![readPage(exercise), ...read].some((text) => text.includes(`[${ruleId}]`));
  });
}

export function* manualFaults(): Generator<string> {
  const docs = join(PACKAGE_ROOT, "docs");
  yield* brokenLinks(readPage({ dir: PACKAGE_ROOT }), PACKAGE_ROOT);
  for (const name of readdirSync(docs).filter((file) => file.endsWith(".md"))) {
    yield* brokenLinks(readText(join(docs, name)), docs);
  }
}

function* brokenLinks(page: string, dir: string): Generator<string> {
  const prose = page.replace(/^```[\s\S]*?^```$/gm, "");
  for (const [, target = ""] of prose.matchAll(/\]\((?!https?:|#)([^)#\s]+)[^)]*\)/g)) {
    if (!existsSync(join(dir, target))) yield `the link to ${target} is broken`;
  }
}
