import { stringify } from "csv-stringify/sync";
import { safe } from "../terminal/style.ts";
import { type Gradebook, scoreOf } from "./grade.ts";

/** A spreadsheet would run these as a formula, or turn them into a number, a date or a boolean. */
const NOT_KEPT_AS_TEXT =
  /^\s*([=+\-@＝＋－＠]|[\d.($][\d\s.,:/%eE()+-]*$|(true|false)$|(\d+[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]?\d+$|\d+[ -][a-z]{3}$)/i;

function asText(text: string): string {
  const line = safe(text).replace(/[\t\n]/g, " ");
  return NOT_KEPT_AS_TEXT.test(line) ? `'${line}` : line;
}

export function gradesCsv({ course, grades }: Gradebook): string {
  const headings = [
    "student",
    "passed",
    "checked",
    "percent",
    ...course.exercises.map(({ id }) => id),
    "same as solution",
    "hints (self-reported)",
    "quiz right (self-reported)",
    "quiz asked (self-reported)",
    "problem",
  ];
  const rows = grades.map((grade) => {
    const { student, exercises, selfReported, problem = "" } = grade;
    const { passed, checked } = scoreOf(grade);
    const copies = exercises.filter(({ note }) => note === "same as the published solution").length;
    return [
      asText(student),
      passed,
      checked,
      checked > 0 ? Math.round((100 * passed) / checked) : "",
      ...exercises.map(({ status }) => status),
      copies,
      selfReported.hints,
      selfReported.quizRight,
      selfReported.quizAsked,
      asText(problem),
    ];
  });
  // The BOM makes Excel read UTF-8. Quotes keep a ";" in a name from starting a new cell.
  return stringify([headings, ...rows], {
    bom: true,
    record_delimiter: "windows",
    quoted_match: /[;']/,
  });
}
