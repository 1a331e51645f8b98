import { hasKey } from "../../course/answers.ts";
import type { Exercise, Lesson } from "../../course/course.ts";
import { idsIn, type Part, ROUTES, type Step } from "../../course/outline.ts";
import { inFixedOrder, type Question, readQuiz } from "../../course/quiz.ts";
import { courseOn, minutesFor, readOutline, roundTime } from "../../course/routes.ts";
import { type Html, html } from "../../terminal/html.ts";
import { EXAMPLE_FILE, type ExampleData, type LessonData } from "../data.ts";
import { say } from "../wording.ts";
import { codeBlock } from "./blocks.ts";
import { exampleOf } from "./example-files.ts";
import { runsInBrowser } from "./in-browser.ts";
import { addPage, NEEDS_SCRIPT, type Site } from "./layout.ts";
import { exercisePath, lessonPath } from "./links.ts";
import { localLink } from "./local-page.ts";
import { type Offer, offersIn, withoutExampleCommand } from "./offers.ts";
import { offersView } from "./offers-view.ts";
import type { Prose } from "./prose.ts";

const words = say.lesson;
/** This step is about the keys of the terminal's tutor, so the site puts its own in front. */
const TUTOR_STEP = "how-the-tutor-works";

export function addLessonPage(site: Site, lesson: Lesson): void {
  const { opening, steps } = readOutline(lesson);
  const exercises = site.course.exercises.filter((exercise) => exercise.lesson === lesson);
  const quiz = readQuiz(lesson).map(({ options, ...question }) => ({
    ...question,
    options: inFixedOrder(options).map((option) =>
      site.hasSolutions ? option : { text: option.text },
    ),
  }));
  const found = exampleOf(lesson);
  const example = found && Object.values(found.files).every(runsInBrowser) ? found : undefined;
  const data: LessonData = { id: lesson.id, quiz, example };

  addPage(site, lessonPath(lesson), `lessons/${lesson.folder}`, (prose) => {
    function partView(part: Part, offers: Offer[] = []): Html | undefined {
      const instead = offersView(offers, site, prose);
      if (part.kind === "text") return html`${prose.block(part.markdown)}${instead}`;
      if (part.kind === "try") {
        const markdown = example ? withoutExampleCommand(part.markdown) : part.markdown;
        return html`<div class="try">${prose.block(markdown)}${instead}</div>`;
      }
      if (part.kind === "details")
        return html`<details><summary>${prose.inline(part.summary.replace(/<\/?code>/g, "`"))}</summary>${prose.block(part.markdown)}${instead}</details>`;
      const question = part.kind === "question" && quiz.find(({ id }) => id === part.id);
      const exercise = part.kind === "exercise" && exercises.find(({ id }) => id === part.id);
      return question
        ? questionView(question, prose)
        : exercise
          ? exerciseCard(exercise, prose)
          : undefined;
    }

    const headingOf = ({ slug, heading }: Step): Html =>
      prose.inline(slug === TUTOR_STEP ? say.tour.heading : heading);

    function stepView({ slug, parts }: Step): Html {
      if (slug === TUTOR_STEP) {
        const reading = parts.filter(({ kind }) => kind !== "try").map((part) => partView(part));
        return html`${prose.block(say.tour.text)}<details><summary>${say.tour.terminal}</summary>${reading}<p>${localLink(prose.root)}</p></details>`;
      }
      const offers = offersIn(parts, Object.keys(example?.files ?? {}));
      return html`${parts.map((part, at) => partView(part, offers[at]))}`;
    }

    const number = lesson.folder.slice(0, 2);
    const contents = steps.map(
      (step) =>
        html`<li data-routes="${step.routes.join(" ")}"><a href="#${step.slug}">${headingOf(step)}</a></li>`,
    );
    const shortened = ROUTES.filter((route) => route !== "full").map(
      (route) =>
        html`<p class="aside" data-routes="${route}">${words.shortened(say.routes[route].name)} <button type="button" class="show-all">${words.showAll}</button></p>`,
    );
    const start = prose.block(opening);
    const sections = steps.map(
      (step) =>
        html`<section id="${step.slug}" data-routes="${step.routes.join(" ")}"><h2>${headingOf(step)}</h2>${stepView(step)}</section>\n`,
    );
    const unplaced = exercises.filter(({ id }) => !idsIn(steps, "exercise").includes(id));
    const body = html`<nav class="steps" aria-label="${words.steps}"><ol>${contents}</ol></nav>
<article><p class="kicker">${words.number(number)} · ${say.time(...roundTime(minutesFor("full", lesson, exercises)))}</p><h1>${prose.inline(lesson.title)}</h1>
${shortened}${start}${sections}${unplaced.map((exercise) => exerciseCard(exercise, prose))}
${found && exampleView(found, example !== undefined, number, prose)}${nextLinks(site, lesson, prose)}</article>`;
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

function exampleView(
  { files }: ExampleData,
  runsHere: boolean,
  number: string,
  prose: Prose,
): Html {
  const { title, intro, isLocal, open } = say.example;
  const listing = codeBlock(files[EXAMPLE_FILE]?.trim() ?? "", "ts");
  const about = runsHere
    ? html`<p>${intro}</p>`
    : html`<p>${isLocal}</p>${codeBlock(`npm start -s -- example ${number}`, "sh")}<p>${localLink(prose.root)}</p>`;
  return html`<section id="example"><h2>${title}</h2>${about}
<details id="example-source"><summary>${open}</summary><div id="example-editor">${runsHere && NEEDS_SCRIPT}${listing}</div></details></section>`;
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
