import { indent, safe } from "../terminal/style.ts";
import { type Grade, scoreOf } from "./grade.ts";
import type { Mark } from "./marker.ts";

export function describeMark({ status, note, passedChecks, totalChecks }: Mark): string {
  if (status !== "failed") return note ? `${status}, ${note}` : status;
  return (
    note ?? (totalChecks > 0 ? `failed, ${passedChecks} of ${totalChecks} checks pass` : "failed")
  );
}

/** An untouched stub's failure tells the student nothing. */
export function detailOf({ note, message }: Mark): string | undefined {
  return note === "not started" ? undefined : message;
}

export function feedbackText(grade: Grade): string {
  const { passed, checked } = scoreOf(grade);
  const marks = grade.exercises.map((mark) => {
    const detail = detailOf(mark);
    const unmet = mark.failedChecks.map(({ name }) => `✗ ${name}\n`).join("");
    return `${mark.id}: ${describeMark(mark)}${detail ? `\n${indent(`${unmet}\n${detail}`.trim(), "    ")}\n` : ""}`;
  });
  const heading = [
    `Feedback for ${grade.student}`,
    `${passed} of ${checked} exercises pass.`,
    grade.problem,
  ];
  return safe(`${heading.filter(Boolean).join("\n")}\n\n${marks.join("\n")}\n`);
}
