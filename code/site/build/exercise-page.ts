import { join } from "node:path";
import { jobFor } from "../../checker/checker.ts";
import { CHECK_FILE, type Exercise, readHints, readPage } from "../../course/course.ts";
import { readText, readTextIfPresent } from "../../course/files.ts";
import { LAUNCH_FILE } from "../../course/launch.ts";
import { idsIn } from "../../course/outline.ts";
import { hasSolution, stubOf, versionsOf } from "../../course/regions.ts";
import { readOutline } from "../../course/routes.ts";
import { allRules } from "../../course/rules.ts";
import { lessonsUpTo } from "../../course/sections.ts";
import { type Html, html } from "../../terminal/html.ts";
import type { ExerciseData, SolutionData } from "../data.ts";
import { say } from "../wording.ts";
import { codeBlock } from "./blocks.ts";
import { isCheckedInBrowser } from "./in-browser.ts";
import { addPage, NEEDS_SCRIPT, type Site } from "./layout.ts";
import { exercisePath, lessonPath } from "./links.ts";
import { localLink } from "./local-page.ts";
import { offersFor } from "./offers.ts";
import { offersView } from "./offers-view.ts";
import { Prose } from "./prose.ts";

const words = say.exercise;

export function addExercisePage(site: Site, exercise: Exercise): void {
  const { id, lesson, folder, file, dir } = exercise;
  const [checks, stub] = [readText(join(dir, CHECK_FILE)), stubOf(exercise)];
  const data = isCheckedInBrowser(exercise, checks) ? dataOf(site, exercise, checks) : undefined;

  addPage(site, exercisePath(exercise), `exercises/${folder}`, (prose) => {
    const back = `${prose.root}${lessonPath(lesson)}#exercise-${id}`;
    const withOffers = (markdown: string): Html =>
      html`${prose.block(markdown)}${offersView(offersFor(markdown), site, prose)}`;
    // Each hint is inside the one before it, so that they open in their order.
    const hints = readHints(exercise).reduceRight(
      (later, hint, index) =>
        html`<details class="hint"><summary>${words.hint(index + 1)}</summary>${withOffers(hint)}${later}</details>`,
      html``,
    );
    const task = html`<article class="task"><p class="kicker"><a href="${back}">${say.lesson.titled(folder.slice(0, 2), lesson.title)}</a> <span data-exercise="${id}"></span></p>
${withOffers(readPage(exercise))}${lessonStep(exercise, prose)}${hints}<div id="solution" tabindex="-1" hidden></div></article>`;
    const listing = codeBlock(stub.trim(), file.split(".").at(-1) ?? "");
    const command = codeBlock(`npm start -s -- watch ${id}`, "sh");
    const isServer = data?.launcher !== undefined;
    const actions = html`<span class="actions">${isServer && html`<a id="to-server" class="button" href="#server">${say.server.open}</a>`}<a id="onward" class="button primary" href="${back}" hidden>${words.back(lesson.title)}</a></span>`;
    const work = data
      ? html`<div id="editor">${NEEDS_SCRIPT}${listing}</div>${resultsView(actions, isServer && SERVER_PANEL)}`
      : html`<div class="local"><h2>${words.localTitle}</h2><p>${words.local}</p>${command}<p>${localLink(prose.root)}</p>${listing}</div>`;
    const body = html`${task}<div class="bench">${work}</div>`;
    return { kind: data ? "exercise" : "local-exercise", title: exercise.title, body, data };
  });
}

/** A task may lean on the step before it, and a reader who followed a link has not seen that step. */
function lessonStep({ id, lesson }: Exercise, prose: Prose): Html | undefined {
  const step = readOutline(lesson).steps.find((each) => idsIn([each], "exercise").includes(id));
  const texts = step?.parts.flatMap((part) => (part.kind === "text" ? part.markdown : []));
  if (!step || !texts?.length) return undefined;
  return html`<details><summary>${prose.inline(words.fromLesson(step.heading))}</summary>${prose.quoted(texts.join("\n\n"), `lessons/${lesson.folder}`)}</details>`;
}

export function resultsView(action?: Html, more?: Html | false): Html {
  return html`<div class="results if-scripted"><div class="headline"><h2 id="status" aria-live="polite">${words.checking}</h2>${action}</div><div id="verdict"></div>${more}</div>`;
}

const SERVER_PANEL = html`<details id="server"><summary>${say.server.title}</summary><p>${say.server.intro}</p><div id="tools"></div>
<form id="request"><label>${say.server.method} <input id="method" value="tools/list" dir="ltr" spellcheck="false"></label>
<label>${say.server.params} <textarea id="params" rows="6" dir="ltr" spellcheck="false">{}</textarea></label><button>${say.server.send}</button></form><div id="reply" aria-live="polite"></div></details>`;

function dataOf(site: Site, exercise: Exercise, checks: string): ExerciseData {
  const taught = lessonsUpTo(exercise.lesson, site.course.lessons);
  const cited = [...allRules().values()].filter(({ id }) => checks.includes(`"${id}"`));
  return {
    id: exercise.id,
    job: jobFor({ exercise, source: stubOf(exercise) }, checks),
    rules: Object.fromEntries(
      cited.map((rule) => [rule.id, { ...rule, lesson: site.links.toRule(rule.id, taught) }]),
    ),
    launcher: readTextIfPresent(join(exercise.dir, LAUNCH_FILE)),
    solution: site.hasSolutions && hasSolution(exercise) ? addSolution(site, exercise) : undefined,
  };
}

/** A file of its own, so that a learner who looks at the page's source does not see it by chance. */
function addSolution(site: Site, exercise: Exercise): string {
  const prose = new Prose(exercisePath(exercise), `solutions/${exercise.folder}`, {
    ...site,
    glossary: new Map(),
  });
  const page = readTextIfPresent(join(exercise.solutionDir, "README.md")) ?? "";
  const reasons = html`${prose.block(page.replace(/^# .*/, ""))}${prose.notes()}`.text;
  const solution: SolutionData = { source: versionsOf(exercise).solution, reasons };
  return site.files.addAsset(`solution-${exercise.id}.json`, JSON.stringify(solution));
}
