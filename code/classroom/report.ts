import { join } from "node:path";
import { readText } from "../course/files.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { describeMark, detailOf } from "./feedback.ts";
import { type Grade, type Gradebook, scoreOf } from "./grade.ts";
import { Html, html } from "./html.ts";
import type { Mark } from "./marker.ts";
import { commonTrouble } from "./trouble.ts";

// Each state has a sign as well as a colour.
const STATES = {
  passed: ["✓", "passed"],
  copied: ["=", "passed, same as the published solution"],
  partly: ["½", "failed, with half or more of its checks passing"],
  failed: ["✗", "failed"],
  untouched: ["·", "not started, or not handed in"],
  skipped: ["–", "skipped: this machine cannot check it"],
} as const;

function stateOf({ status, note, passedChecks, totalChecks }: Mark): keyof typeof STATES {
  if (status !== "failed") return status === "passed" && note ? "copied" : status;
  if (note) return "untouched";
  return totalChecks > 0 && 2 * passedChecks >= totalChecks ? "partly" : "failed";
}

/** One file with no script and no request, in pieces so that it can be written as a stream. */
export function* reportHtml(gradebook: Gradebook): Generator<string> {
  const { course, grades } = gradebook;
  const style = new Html(readText(join(PACKAGE_ROOT, "code", "classroom", "report.css")));
  yield html`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Class report</title><style>${style}</style>
<h1>Class report</h1>
<p>Hand-ins: ${grades.length}. Exercises: ${course.exercises.length}.</p>
<nav aria-label="Sections"><a href="#map">Students by exercises</a> <a href="#trouble">What to teach again</a></nav>
<main>${problems(grades)}${heatMap(gradebook)}${troubleTable(gradebook)}`.text;
  for (const [index, grade] of grades.entries()) yield studentView(grade, index).text;
  yield "</main></html>\n";
}

function link({ student }: Grade, index: number): Html {
  return html`<a href="#student-${index}"><bdi>${student}</bdi></a>`;
}

function problems(grades: Grade[]): Html {
  const items = grades.flatMap((grade, index) =>
    grade.problem ? html`<li>${link(grade, index)}: ${grade.problem}</li>` : [],
  );
  return html`${items.length > 0 && html`<h2>Hand-ins that could not be read</h2><ul>${items}</ul>`}`;
}

function heatMap({ course, grades }: Gradebook): Html {
  const key = Object.entries(STATES).map(
    ([state, [sign, meaning]]) => html`<span><b class="${state}">${sign}</b> ${meaning}</span> `,
  );
  const cell = (mark: Mark): Html =>
    html`<td class="${stateOf(mark)}" title="${mark.id}: ${describeMark(mark)}"><span aria-hidden="true">${STATES[stateOf(mark)][0]}</span><span class="spoken">${describeMark(mark)}</span></td>`;
  const rows = grades.map((grade, index) => {
    const { passed, checked } = scoreOf(grade);
    return html`<tr><th scope="row" id="row-${index}">${link(grade, index)}</th><td>${passed}/${checked}</td>${grade.exercises.map(cell)}</tr>\n`;
  });
  const totals = course.exercises.map(
    (_exercise, at) =>
      html`<td>${grades.filter(({ exercises }) => exercises[at]?.status === "passed").length}</td>`,
  );
  return html`<h2 id="map">Students by exercises</h2><p class="key">${key}</p>
<div class="scroll" role="region" aria-labelledby="map" tabindex="0"><table class="map">
<thead><tr><th scope="col">Student</th><th scope="col">Passed</th>${course.exercises.map(({ folder }) => html`<th scope="col"><span>${folder}</span></th>`)}</tr></thead>
<tbody>${rows}</tbody><tfoot><tr><th scope="row">Students who passed</th><td></td>${totals}</tr></tfoot></table></div>
<p>Choose a name to see that student's work. A short exercise can match the published solution by chance.</p>`;
}

function troubleTable(gradebook: Gradebook): Html {
  const rows = commonTrouble(gradebook).map(
    ({ exercise, check, failed, attempted, lesson }) =>
      html`<tr><td>${failed} of ${attempted}</td><td>${exercise.id}</td><td>${check}</td><td>${lesson}</td></tr>\n`,
  );
  const table = html`<p>The checks that fail most, among the students who attempted each exercise.</p>
<table><thead><tr><th scope="col">Failed</th><th scope="col">Exercise</th><th scope="col">Check</th><th scope="col">Taught in</th></tr></thead><tbody>${rows}</tbody></table>`;
  return html`<h2 id="trouble">What to teach again</h2>${rows.length > 0 ? table : html`<p>No attempted exercise has a failing check.</p>`}`;
}

function studentView(grade: Grade, index: number): Html {
  const { passed, checked } = scoreOf(grade);
  const { hints, solutionsSeen, quizRight, quizAsked } = grade.selfReported;
  const rows = grade.exercises.map((mark) => {
    const detail = detailOf(mark);
    const unmet = mark.failedChecks.map(({ name }) => html`<li>${name}</li>`);
    const result = detail
      ? html`<details><summary>${describeMark(mark)}</summary><ul>${unmet}</ul><pre>${detail}</pre></details>`
      : describeMark(mark);
    return html`<tr><th scope="row">${mark.id}</th><td>${result}</td></tr>\n`;
  });
  return html`<section class="student" id="student-${index}" tabindex="-1"><h2><bdi>${grade.student}</bdi></h2>
<p><a href="#row-${index}">Back to the map</a></p>
<p>${passed} of ${checked} exercises pass. ${grade.problem}</p>
<p>Self-reported, and not verified: hints used, ${hints}; solutions seen before passing, ${solutionsSeen}; quiz answers right, ${quizRight} of ${quizAsked}.</p>
<table>${rows}</table></section>\n`;
}
