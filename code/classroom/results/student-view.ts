import { type Html, html } from "../../terminal/html.ts";
import { type Grade, type Gradebook, type Mark, passesOf } from "../gradebook.ts";
import { describeMark, describePoints, detailOf } from "./feedback.ts";

/** Far above any solution. It keeps one student from making the page too large to open. */
const MAX_CODE = 40_000;

export function link({ student }: Grade, row: number): Html {
  return html`<a href="#student-${row}"><bdi>${student}</bdi></a>`;
}

export function codeView({ code }: Gradebook, mark?: Mark): Html {
  const files = Object.entries(mark?.code ? code.get(mark.code) : {}).map(([name, text]) => {
    const lines = text.slice(0, MAX_CODE).trimEnd().split("\n", 2000);
    const isCut = lines.join("\n") !== text.trimEnd();
    return html`<figure><figcaption>${name}${isCut && ", of which this is the start"}</figcaption><pre class="code">${lines.map((line) => html`<span>${line}\n</span>`)}</pre></figure>`;
  });
  return html`<div>${files}</div>`;
}

export function studentView(gradebook: Gradebook, grade: Grade, row: number): Html {
  const { passed, checked } = passesOf(grade);
  const { hints, solutionsSeen, quizRight, quizAsked } = grade.selfReported;
  const score = grade.problem
    ? html`<b>No score.</b> ${grade.problem}`
    : html`<b>${describePoints(grade)}.</b> ${passed} of ${checked} exercises pass.`;
  return html`<section class="student" id="student-${row}" tabindex="-1"><h2><bdi>${grade.student}</bdi></h2>
<p class="screen-only"><a href="#row-${row}">Back to the map</a></p>
<p>${score} ${grade.late && html`<b>Late.</b>`} ${grade.notes.join(" ")}</p>
<p>${grade.id !== null && html`Id: <bdi>${grade.id}</bdi>. `}From <bdi>${grade.source}</bdi></p>
${grade.comment && html`<p>Your comment: ${grade.comment}</p>`}
<p>Self-reported, and not verified: hints used, ${hints}; solutions seen before passing, ${solutionsSeen}; quiz answers right, ${quizRight} of ${quizAsked}.</p>
${grade.exercises.map((mark) => markView(gradebook, mark))}</section>\n`;
}

function markView(gradebook: Gradebook, mark: Mark): Html {
  const heading = html`<h3>${mark.id} <span>${describeMark(mark)} (${describePoints(mark)})</span></h3>`;
  const detail = detailOf(mark);
  if (!detail) {
    const folded = html`<details class="screen-only"><summary>The code</summary>${codeView(gradebook, mark)}</details>`;
    return html`${heading}${mark.code && folded}\n`;
  }
  const unmet = mark.failedChecks.map(
    ({ name, isHidden }) => html`<li>${name}${isHidden && " (hidden)"}</li>`,
  );
  return html`${heading}<div class="beside"><div><ul>${unmet}</ul><pre class="failure">${detail}</pre></div>${codeView(gradebook, mark)}</div>\n`;
}
