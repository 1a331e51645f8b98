import { join } from "node:path";
import { hasKey } from "../../course/answers.ts";
import type { Exercise, Lesson } from "../../course/course.ts";
import { readTextIfPresent } from "../../course/files.ts";
import { idsIn, type Part, ROUTES } from "../../course/outline.ts";
import { inFixedOrder, type Question, readQuiz } from "../../course/quiz.ts";
import { courseOn, describeTime, minutesFor, readOutline } from "../../course/routes.ts";
import { type Html, html } from "../../terminal/html.ts";
import type { LessonData } from "../data.ts";
import { say } from "../wording.ts";
import { codeBlock } from "./blocks.ts";
import { runsInBrowser } from "./in-browser.ts";
import { addPage, NEEDS_SCRIPT, type Site } from "./layout.ts";
import { exercisePath, lessonPath } from "./links.ts";
import type { Prose } from "./prose.ts";

const words = say.lesson;

export function addLessonPage(site: Site, lesson: Lesson): void {
  const { opening, steps } = readOutline(lesson);
  const exercises = site.course.exercises.filter((exercise) => exercise.lesson === lesson);
  const quiz = readQuiz(lesson).map(({ options, ...question }) => ({
    ...question,
    options: inFixedOrder(options).map((option) =>
      site.hasSolutions ? option : { text: option.text },
    ),
  }));
  const source = readTextIfPresent(join(lesson.dir, "example.ts"));
  const example =
    source && runsInBrowser(source)
      ? { source, needsSdk: /from "(zod|@model)/.test(source) }
      : undefined;
  const data: LessonData = { id: lesson.id, quiz, example };

  addPage(site, lessonPath(lesson), `lessons/${lesson.folder}`, (prose) => {
    function partView(part: Part): Html | undefined {
      if (part.kind === "text") return prose.block(part.markdown);
      if (part.kind === "try") {
        const toExample =
          example &&
          /\bexample\b/.test(part.markdown) &&
          html`<p><a href="#example">${words.toExample}</a></p>`;
        return html`<div class="try">${prose.block(part.markdown)}${toExample}</div>`;
      }
      if (part.kind === "details")
        return html`<details><summary>${prose.inline(part.summary.replace(/<\/?code>/g, "`"))}</summary>${prose.block(part.markdown)}</details>`;
      const question = part.kind === "question" && quiz.find(({ id }) => id === part.id);
      const exercise = part.kind === "exercise" && exercises.find(({ id }) => id === part.id);
      return question
        ? questionView(question, prose)
        : exercise
          ? exerciseCard(exercise, prose)
          : undefined;
    }

    const number = lesson.folder.slice(0, 2);
    const contents = steps.map(
      ({ heading, slug, routes }) =>
        html`<li data-routes="${routes.join(" ")}"><a href="#${slug}">${prose.inline(heading)}</a></li>`,
    );
    const shortened = ROUTES.filter((route) => route !== "full").map(
      (route) =>
        html`<p class="aside" data-routes="${route}">${words.shortened(route)} <button type="button" class="show-all">${words.showAll}</button></p>`,
    );
    const start = prose.block(opening);
    const sections = steps.map(
      ({ heading, slug, routes, parts }) =>
        html`<section id="${slug}" data-routes="${routes.join(" ")}"><h2>${prose.inline(heading)}</h2>${parts.map(partView)}</section>\n`,
    );
    const unplaced = exercises.filter(({ id }) => !idsIn(steps, "exercise").includes(id));
    const body = html`<nav class="steps" aria-label="${words.steps}"><ol>${contents}</ol></nav>
<article><p class="kicker">${words.number(number)} · ${describeTime(minutesFor("full", lesson, exercises))}</p><h1>${prose.inline(lesson.title)}</h1>
${shortened}${start}${sections}${unplaced.map((exercise) => exerciseCard(exercise, prose))}
${source && exampleView(source, example !== undefined, number)}${nextLinks(site, lesson, prose)}</article>`;
    return { kind: "lesson", title: lesson.title, body, data };
  });
}

function questionView(question: Question, prose: Prose): Html {
  const { id, options } = question;
  const choices = options.map(
    ({ text }) =>
      html`<li><label><input type="radio" name="pick" required> <span>${prose.inline(text)}</span></label></li>`,
  );
  const reasons = options.map(
    ({ why = "", correct }) =>
      html`<li>${correct ? html`<b>${words.right}</b>` : words.no} ${prose.inline(why)}</li>`,
  );
  const answer =
    hasKey(question) &&
    html`<details><summary>${words.answer}</summary><ol>${reasons}</ol></details>`;
  return html`<form class="question" id="question-${id}"><fieldset><legend class="kicker">${words.question}</legend>${prose.block(question.question)}<ol>${choices}</ol></fieldset>
<p class="if-scripted"><button>${words.check}</button> <output></output></p>${answer}</form>`;
}

function exerciseCard(exercise: Exercise, prose: Prose): Html {
  const kind = exercise.hunt ? words.hunt : words.exercise;
  return html`<a class="card" id="exercise-${exercise.id}" href="${prose.root}${exercisePath(exercise)}"><span class="kicker">${kind}</span> <b>${prose.inline(exercise.title)}</b> <span data-exercise="${exercise.id}"></span></a>`;
}

function exampleView(source: string, runsHere: boolean, number: string): Html {
  const listing = codeBlock(source.trim(), "ts");
  const inside = runsHere
    ? html`<div id="example-editor">${NEEDS_SCRIPT}${listing}</div>`
    : listing;
  return html`<section id="example"><h2>${words.example}</h2><p>${runsHere ? words.exampleIntro : words.exampleIsLocal(number)}</p>
<details id="example-source"><summary>${words.openExample}</summary>${inside}</details></section>`;
}

function nextLinks({ course, isAssignment }: Site, lesson: Lesson, prose: Prose): Html[] {
  return ROUTES.flatMap((route) => {
    const next = courseOn(isAssignment ? "full" : route, course).lessons.find(
      ({ number }) => number > lesson.number,
    );
    return next
      ? html`<p class="next" data-routes="${route}"><a class="button primary" href="${prose.root}${lessonPath(next)}">${words.next(next.title)}</a></p>`
      : [];
  });
}
