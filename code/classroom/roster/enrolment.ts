import type { Platform } from "../download/platforms.ts";
import type { Grade } from "../gradebook.ts";
import type { Student } from "../students.ts";
import { type Entry, ID_HEADING, type Roster } from "./roster.ts";

/** The column that has the same id as each platform's file names. */
const PLATFORM_ID: Record<Platform, RegExp> = {
  Moodle: /^identifier$/,
  Canvas: /^id$/,
  Blackboard: /^user ?name$/,
};
const SUBMITTED_HEADING = /^(last modified \(submission\)|submission_timestamp)$/;
const ENGLISH_OR_ISO_DATE =
  /^\d{4}-\d\d-\d\d[T ]|^[a-z]+day, .*\b(january|february|march|april|may|june|july|august|september|october|november|december)\b/i;

/** Which row of a roster each student is. A doubtful match is no match. */
export class Enrolment {
  readonly #roster: Roster;
  readonly #students: Student[];
  readonly #entries = new Map<Student, Entry>();
  readonly #claims = new Map<Entry, Student[]>();
  readonly #indexes = new Map<RegExp | undefined, Map<string, Set<Entry>>>();

  /** Gives each student who is found the roster's name, and the time of the hand-in if it has one. */
  constructor(
    roster: Roster,
    students: Student[],
    correctedId: (student: Student) => string | undefined,
  ) {
    this.#roster = roster;
    this.#students = students;
    for (const student of students) {
      const [entry, other] = this.#candidates(student, correctedId(student));
      if (!entry || other) {
        const cause = other ? "matches several rows of the roster" : "matches nobody in the roster";
        student.notes.push(
          `This hand-in ${cause}, so its grade is not in gradebook.csv. Give its "id" in overrides.yaml.`,
        );
      } else if (!this.#claims.get(entry)?.push(student)) this.#claims.set(entry, [student]);
    }
    for (const [entry, claimants] of this.#claims) {
      for (const student of claimants) {
        if (claimants.length === 1) this.#enrol(student, entry);
        else
          student.notes.push(
            `Several hand-ins match ${this.#shown(entry)} in the roster, so gradebook.csv has none of their grades.`,
          );
      }
    }
  }

  fill(grades: Grade[]): { text: string; notices: string[] } {
    const scales = new Set<string>();
    for (const [row, student] of this.#students.entries()) {
      const [entry, grade] = [this.#entries.get(student), grades[row]];
      if (!entry || !grade || grade.points === null) continue;
      if (this.#roster.isExcused(entry)) {
        grade.notes.push("The roster has this student as excused, and that was left as it is.");
        continue;
      }
      const maximum = this.#roster.fill(entry, grade.points, grade.maxPoints);
      if (!maximum)
        scales.add(
          `The roster gives no maximum for "${this.#roster.heading}", so gradebook.csv has points out of ${grade.maxPoints}.`,
        );
      else if (maximum !== grade.maxPoints)
        scales.add(
          `In gradebook.csv, ${grade.maxPoints} points are scaled to the ${maximum} that "${this.#roster.heading}" is worth.`,
        );
    }
    const absent = this.#roster.entries
      .filter((entry) => !this.#claims.has(entry))
      .map((entry) => this.#shown(entry));
    const notices =
      absent.length > 0
        ? [
            `No hand-in was matched to these rows of the roster, which are unchanged: ${absent.join("; ")}.`,
          ]
        : [];
    return { text: String(this.#roster), notices: [...notices, ...scales] };
  }

  #candidates(student: Student, correctedId?: string): Entry[] {
    const { platform, id, claimed, senderName } = student;
    const ownColumn = platform && PLATFORM_ID[platform];
    if (correctedId) return this.#find(ID_HEADING, correctedId);
    if (ownColumn && this.#roster.has(ownColumn)) return this.#find(ownColumn, id);

    // A mistyped id could be another student's, so the name has to match too.
    const fitsName = ({ name }: Entry): boolean =>
      !name || !claimed.name || wordsOf(name).some((word) => wordsOf(claimed.name).includes(word));
    const byClaimedId = this.#find(ID_HEADING, claimed.id);
    const ways = [
      this.#find(ID_HEADING, senderName),
      byClaimedId.filter(fitsName),
      platform || id === claimed.id ? [] : this.#find(ID_HEADING, id),
      byClaimedId.length > 0 ? [] : this.#find(undefined, claimed.name),
      this.#find(undefined, senderName),
      // GitHub Classroom ends a repository's name with the username.
      [...senderName.matchAll(/-/g)].flatMap(({ index }) =>
        this.#find(/^github_username$/, senderName.slice(index + 1)),
      ),
    ];
    return ways.find(({ length }) => length > 0) ?? [];
  }

  /** The rows that have this value under such a heading, or with no heading, as their name. */
  #find(heading: RegExp | undefined, value?: string): Entry[] {
    const keyOf = heading ? idKey : (name: string) => wordsOf(name).sort().join(" ");
    let index = this.#indexes.get(heading);
    if (!index) {
      index = new Map();
      for (const entry of this.#roster.entries) {
        for (const text of heading ? this.#roster.values(entry, heading) : [entry.name]) {
          const key = keyOf(heading === PLATFORM_ID.Moodle ? text.replace(/^\D+/, "") : text);
          index.set(key, (index.get(key) ?? new Set()).add(entry));
        }
      }
      this.#indexes.set(heading, index);
    }
    return [...((value && keyOf(value) && index.get(keyOf(value))) || [])];
  }

  #enrol(student: Student, entry: Entry): void {
    this.#entries.set(student, entry);
    student.name = entry.name || student.name;
    student.id ??=
      this.#roster.values(entry, /^github_username$/)[0] ??
      this.#roster.values(entry, ID_HEADING)[0];
    student.isLate ||= this.#roster
      .values(entry, /^status$/)
      .some((status) => /\blate\b/i.test(status));
    const [attempt] = student.attempts;
    const [time = "-"] = this.#roster.values(entry, SUBMITTED_HEADING);
    if (!attempt || attempt.time || time === "-") return;
    if (ENGLISH_OR_ISO_DATE.test(time) && !Number.isNaN(Date.parse(time))) attempt.time = time;
    else
      student.notes.push(
        `The roster's date "${time}" could not be read, so late work may not be flagged.`,
      );
  }

  #shown(entry: Entry): string {
    return entry.name || this.#roster.values(entry, ID_HEADING).join(" ");
  }
}

/** A spreadsheet drops the zeros at the start of a number. */
function idKey(id: string): string {
  return id
    .trim()
    .toLowerCase()
    .replace(/^0+(?=\d+$)/, "");
}

function wordsOf(name = ""): string[] {
  return (
    name
      .normalize("NFD")
      .replace(/\p{Diacritic}/gu, "")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}
