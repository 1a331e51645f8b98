import { join } from "node:path";
import { readText } from "../../course/files.ts";
import { PACKAGE_ROOT } from "../../course/paths.ts";
import { Html, html } from "../../terminal/html.ts";
import { type Gradebook, type Mark, percentOf } from "../gradebook.ts";
import type { Lead } from "../likeness/likeness.ts";
import { describeMark } from "./feedback.ts";
import { codeView, link, studentView } from "./student-view.ts";
import { commonTrouble } from "./trouble.ts";

// Each state has a sign as well as a colour.
const STATES = {
  passed: ["✓", "passed"],
  copied: ["=", "passed, same as the published solution"],
  partly: ["½", "failed, with half or more of its checks passing"],
  failed: ["✗", "failed"],
  untouched: ["·", "not started, or not handed in"],
  unscored: ["?", "not scored"],
  skipped: ["–", "skipped: this machine cannot check it"],
} as const;

function stateOf({ status, note, passedChecks, totalChecks }: Mark): keyof typeof STATES {
  if (status !== "failed") return status === "passed" && note ? "copied" : status;
  if (note) return note === "not scored" ? "unscored" : "untouched";
  return totalChecks > 0 && 2 * passedChecks >= totalChecks ? "partly" : "failed";
}

/** One file with no script and no request, in pieces so that it can be written as a stream. */
export function* reportHtml(gradebook: Gradebook): Generator<string> {
  const { exercises, grades, leads } = gradebook;
  const style = new Html(
    readText(join(PACKAGE_ROOT, "code", "classroom", "results", "report.css")),
  );
  yield html`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Class report</title><style>${style}</style>
<h1>Class report</h1>
<p>Students: ${grades.length}. Exercises: ${exercises.length}.</p>
<nav aria-label="Sections" class="screen-only"><a href="#scores">Scores</a> <a href="#map">Students by exercises</a> <a href="#trouble">What to teach again</a> <a href="#alike">Answers that are much alike</a></nav>
<main>${attention(gradebook)}${distribution(gradebook)}${heatMap(gradebook)}${troubleTable(gradebook)}
<h2 id="alike">Answers that are much alike</h2>
<p>The stub, comments, names and text are set aside, and short answers are left out. Honest answers can be alike, so read them yourself. No points depend on this.</p>
${leads.length === 0 && html`<p>None were found.</p>`}`.text;
  for (const lead of leads) yield leadView(gradebook, lead).text;
  for (const [row, grade] of grades.entries()) yield studentView(gradebook, grade, row).text;
  yield "</main></html>\n";
}

function attention({ grades, notices }: Gradebook): Html {
  const about = (textOf: (grade: Gradebook["grades"][number]) => string | undefined): Html[] =>
    grades.flatMap((grade, row) =>
      textOf(grade) ? html`<li>${link(grade, row)}: ${textOf(grade)}</li>` : [],
    );
  const section = (heading: string, items: Html[]): Html | false =>
    items.length > 0 &&
    html`<section class="attention"><h2>${heading}</h2><ul>${items}</ul></section>`;
  const late = grades.flatMap((grade, row) => (grade.late ? link(grade, row) : []));
  return html`${section(
    "Not scored",
    about(({ problem }) => problem),
  )}${section("Check before you give the grades", [
    ...notices.map((notice) => html`<li>${notice}</li>`),
    ...about(({ notes }) => notes.join(" ")),
    ...(late.length > 0 ? [html`<li>Late: ${listed(late)}.</li>`] : []),
  ])}`;
}

function listed(items: Html[]): Html {
  return html`${items.map((item, index) => html`${index > 0 && "; "}${item}`)}`;
}

function distribution({ grades }: Gradebook): Html {
  const percents = grades.flatMap((grade) => percentOf(grade) ?? []).sort((a, b) => a - b);
  if (percents.length === 0) return html`<h2 id="scores">Scores</h2><p>Nobody has a score.</p>`;
  const middle = (percents.length - 1) / 2;
  const median = ((percents[Math.floor(middle)] ?? 0) + (percents[Math.ceil(middle)] ?? 0)) / 2;
  const mean = percents.reduce((sum, percent) => sum + percent, 0) / percents.length;
  const counts = Array.from(
    { length: 10 },
    (_none, tenth) =>
      percents.filter((percent) => Math.min(9, Math.floor(Math.round(percent) / 10)) === tenth)
        .length,
  );
  const rows = counts.map(
    (count, tenth) =>
      html`<tr><th scope="row">${10 * tenth} to ${tenth === 9 ? 100 : 10 * tenth + 9}%</th><td>${count}</td><td class="bar"><span style="width: ${(100 * count) / Math.max(...counts)}%"></span></td></tr>`,
  );
  return html`<h2 id="scores">Scores</h2><p>Students with a score: ${percents.length}. The median is ${Math.round(median)}%, and the mean is ${Math.round(mean)}%.</p>
<table class="bars" aria-labelledby="scores">${rows.reverse()}</table>`;
}

function heatMap({ exercises, grades }: Gradebook): Html {
  const key = Object.entries(STATES).map(
    ([state, [sign, meaning]]) => html`<span><b class="${state}">${sign}</b> ${meaning}</span> `,
  );
  const cell = (mark?: Mark): Html =>
    mark
      ? html`<td class="${stateOf(mark)}" title="${mark.id}: ${describeMark(mark)}"><span aria-hidden="true">${STATES[stateOf(mark)][0]}</span><span class="spoken">${describeMark(mark)}</span></td>`
      : html`<td><span class="spoken">not set</span></td>`;
  const marks = grades.map((grade) =>
    exercises.map(({ id }) => grade.exercises.find((mark) => mark.id === id)),
  );
  const rows = grades.map((grade, row) => {
    const score = grade.points === null ? "none" : `${grade.points}/${grade.maxPoints}`;
    const isOverridden = [grade, ...grade.exercises].some((each) => each.isOverridden);
    return html`<tr><th scope="row" id="row-${row}">${link(grade, row)}${grade.late && " (late)"}</th><td class="score">${score}${isOverridden && " (set by you)"}</td>${marks[row]?.map(cell)}</tr>\n`;
  });
  const totals = exercises.map(
    (_exercise, at) => html`<td>${marks.filter((row) => row[at]?.status === "passed").length}</td>`,
  );
  return html`<h2 id="map">Students by exercises</h2><p class="key">${key}</p>
<div class="scroll" role="region" aria-labelledby="map" tabindex="0"><table class="map">
<thead><tr><th scope="col">Student</th><th scope="col">Points</th>${exercises.map(({ folder }) => html`<th scope="col"><span>${folder}</span></th>`)}</tr></thead>
<tbody>${rows}</tbody><tfoot><tr><th scope="row">Students who passed</th><td></td>${totals}</tr></tfoot></table></div>
<p class="screen-only">Choose a name to see that student's work.</p>`;
}

function leadView(gradebook: Gradebook, { exerciseId, rows, likeness }: Lead): Html {
  const students = rows.flatMap((row) => {
    const grade = gradebook.grades[row];
    return grade
      ? { name: link(grade, row), mark: grade.exercises.find(({ id }) => id === exerciseId) }
      : [];
  });
  const sides = students
    .slice(0, 2)
    .map(({ name, mark }) => html`<div>${name}${codeView(gradebook, mark)}</div>`);
  return html`<div class="lead"><p><b>${exerciseId}</b>, ${Math.floor(100 * likeness)}% alike: ${listed(students.map(({ name }) => name))}</p>
<details class="screen-only"><summary>Compare ${students.length > 2 ? "the first two" : "them"}</summary><div class="beside">${sides}</div></details></div>\n`;
}

function troubleTable(gradebook: Gradebook): Html {
  const rows = commonTrouble(gradebook).map(
    ({ exercise, check, failed, attempted, lesson }) =>
      html`<tr><td>${failed} of ${attempted}</td><td>${exercise.id}</td><td>${check}</td><td>${lesson}</td></tr>\n`,
  );
  const table = html`<p>The checks that fail most, among the students who attempted each exercise.</p>
<div class="scroll" role="region" aria-labelledby="trouble" tabindex="0"><table><thead><tr><th scope="col">Failed</th><th scope="col">Exercise</th><th scope="col">Check</th><th scope="col">Taught in</th></tr></thead><tbody>${rows}</tbody></table></div>`;
  return html`<h2 id="trouble">What to teach again</h2>${rows.length > 0 ? table : html`<p>No attempted exercise has a failing check.</p>`}`;
}
