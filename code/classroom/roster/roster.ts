import { readFileSync, statSync } from "node:fs";
import { UsageError } from "../../terminal/usage-error.ts";
import { rounded } from "../gradebook.ts";
import { type Cell, Table } from "./table.ts";

/** One student's row. */
export interface Entry {
  name: string;
  cells: Cell[];
}

const MAX_BYTES = 10 * 1024 * 1024;
const MAX_TITLE_ROWS = 20;

export const ID_HEADING =
  /^(identifier|id|sis user id|sis login id|user ?name|student[ _]?(id|number)|id number|e-?mail( address)?|github_username|roster_identifier|student_repository_name)$/;
const WHOLE_NAME_HEADING = /^(student|(full |student )?name)$/;
const PART_NAME_HEADINGS = [/^first name$/, /^(last name|surname)$/];
/** Moodle's, GitHub Classroom's or a plain one; Canvas's "Lab 1 (456)"; Blackboard's "Lab 1 [...] |456". */
const GRADE_HEADINGS = [
  /^(grade|points_awarded|points|score)$/,
  /\(\d+\)$/,
  /^(?!(weighted )?total \[).*\|\d+$/,
];
const MAX_HEADING = /^(maximum grade|points_available)$/;
/** Canvas and Google Classroom have rows under the headings that are not students. */
const MAX_ROW = /^points(\spossible)?$/i;
const OTHER_ROW = /^(date|class average)$/i;

/** A platform's gradebook export. */
export class Roster {
  readonly entries: Entry[] = [];
  /** The heading of the column that gets the grades. */
  readonly heading: string;
  readonly #table: Table;
  readonly #headings: string[];
  readonly #column: number;
  readonly #maxRow: Cell[] | undefined;

  constructor(path: string, column?: string) {
    const { table, headerRow } = readTable(path);
    const [header = [], ...rows] = table.rows.slice(headerRow);
    this.#table = table;
    this.#headings = header.map(headingOf);
    this.#column = gradeColumn(path, header, column);
    this.heading = header[this.#column]?.text ?? "";
    this.#maxRow = rows.find((cells) => this.#isLabelled(cells, MAX_ROW));
    if (this.#headings.includes("scale") && this.#headings.includes("identifier"))
      throw new UsageError(
        `${path} is graded on a scale of words. Set the assignment's grade type to points.`,
      );

    for (const cells of rows) {
      const entry = { name: "", cells };
      const parts = PART_NAME_HEADINGS.flatMap((heading) => this.values(entry, heading));
      entry.name = this.values(entry, WHOLE_NAME_HEADING)[0] ?? parts.join(" ");
      const isStudent = cells !== this.#maxRow && !this.#isLabelled(cells, OTHER_ROW);
      if (isStudent && (entry.name || this.values(entry, ID_HEADING).length > 0))
        this.entries.push(entry);
    }
  }

  has(heading: RegExp): boolean {
    return this.#headings.some((each) => heading.test(each));
  }

  /** What a row has under such headings, without the empty cells. */
  values({ cells }: Entry, heading: RegExp): string[] {
    return this.#headings.flatMap(
      (each, at) => (heading.test(each) && cells[at]?.text.trim()) || [],
    );
  }

  /** Canvas writes EX, and Blackboard writes Exempt. */
  isExcused({ cells }: Entry): boolean {
    return /^(ex|excused|exempt)$/i.test(cells[this.#column]?.text.trim() ?? "");
  }

  /** Writes a grade on the platform's own scale, if the file states one, and returns that maximum. */
  fill(entry: Entry, points: number, maxPoints: number): number | undefined {
    const stated =
      this.values(entry, MAX_HEADING)[0] ??
      this.#maxRow?.[this.#column]?.text.trim() ??
      /\[Total Pts: (?:up to )?([\d.,]+)/i.exec(this.heading)?.[1] ??
      "";
    const hasDecimalComma = /,\d\d?$/.test(stated);
    const digits = hasDecimalComma
      ? stated.replaceAll(".", "").replace(",", ".")
      : stated.replaceAll(",", "");
    const maximum = Number(digits) || undefined;
    const grade = String(
      rounded(maximum && maxPoints > 0 ? (points * maximum) / maxPoints : points),
    );
    this.#table.set(entry.cells, this.#column, hasDecimalComma ? grade.replace(".", ",") : grade);
    return maximum;
  }

  toString(): string {
    return String(this.#table);
  }

  /** "Date" can also be a surname. A student's row is told apart by its id. */
  #isLabelled(cells: Cell[], label: RegExp): boolean {
    const ids = this.values({ name: "", cells }, ID_HEADING);
    const names = this.values({ name: "", cells }, WHOLE_NAME_HEADING);
    return (
      [cells[0]?.text.trim() ?? "", ...names].some((text) => label.test(text)) &&
      ids.every((id) => label.test(id))
    );
  }
}

function headingOf({ text }: Cell): string {
  return text.trim().toLowerCase();
}

function readTable(path: string): { table: Table; headerRow: number } {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UsageError(`There is no file ${path}`);
  if (stats.size > MAX_BYTES) throw new UsageError(`${path} is over the limit of 10 MB.`);
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch {
    throw new UsageError(
      `${path} is not UTF-8 text. It may be UTF-16, Windows-1252 or an Excel workbook. Download it with commas, or save it as "CSV UTF-8".`,
    );
  }
  const namesStudents = (cell: Cell): boolean =>
    [ID_HEADING, WHOLE_NAME_HEADING, ...PART_NAME_HEADINGS].some((each) =>
      each.test(headingOf(cell)),
    );
  let fault =
    'no row has a heading such as "Student", "Identifier", "Username" or "Email Address". Export it in English';
  for (const separator of [",", ";", "\t"]) {
    try {
      const table = new Table(text, separator);
      const headerRow = table.rows
        .slice(0, MAX_TITLE_ROWS)
        .findIndex((row) => row.length > 1 && row.some(namesStudents));
      if (headerRow !== -1) return { table, headerRow };
    } catch (error) {
      fault = (error as Error).message;
    }
  }
  throw new UsageError(`${path} cannot be read as a roster: ${fault}.`);
}

/** The column is never guessed, because a grade in the wrong column would go unnoticed. */
function gradeColumn(path: string, header: Cell[], wanted?: string): number {
  const where = (test: (heading: string) => boolean): number[] =>
    header.flatMap((cell, at) => (test(headingOf(cell)) ? at : []));
  const isAboutStudent = (heading: string): boolean =>
    [ID_HEADING, WHOLE_NAME_HEADING, ...PART_NAME_HEADINGS, /^$/].some((each) =>
      each.test(heading),
    );
  const possible =
    GRADE_HEADINGS.map((form) => where((heading) => form.test(heading))).find(
      ({ length }) => length > 0,
    ) ??
    where(
      (heading) =>
        !isAboutStudent(heading) &&
        !/^(section|group(_name)?|github_id|availability|last access)$/.test(heading),
    );

  const title = wanted?.trim().toLowerCase();
  const [only, other] =
    title === undefined
      ? possible
      : where((heading) =>
          [heading, heading.replace(/ *(\(\d+\)|(\[.*\] *)?\|\d+)$/, "")].includes(title),
        );
  if (only !== undefined && other === undefined) return only;
  const choices = possible.map((at) => `\n  ${header[at]?.text}`).join("");
  if (!choices)
    throw new UsageError(`${path} has no column for grades. Add one with the heading "Grade".`);
  const cause =
    title === undefined || other !== undefined
      ? "has several columns that could take the grades"
      : `has no column "${wanted}"`;
  throw new UsageError(`${path} ${cause}. Name one with --column:${choices}`);
}
