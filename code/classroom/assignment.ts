import { existsSync } from "node:fs";
import { join } from "node:path";
import { ASSIGNMENT_FILE, readAssignmentFile, type Terms } from "../course/assignment-file.ts";
import { type Course, type Exercise, loadCourse } from "../course/course.ts";
import { findExercise, findLessons } from "../course/find.ts";
import { readManifest } from "../course/manifest.ts";
import { loadOwnContent } from "../course/own-content.ts";
import { type Selection, selected } from "../course/selection.ts";
import { Workspace } from "../course/workspace.ts";
import { UsageError } from "../terminal/usage-error.ts";
import type { Student } from "./students.ts";

export interface Assignment extends Omit<Terms, "content"> {
  /** The workbook with the teacher's own content. */
  whole: Course;
  exercises: Exercise[];
  /** It was given as a list of exercises, so that every student was set all of them. */
  isExact: boolean;
}

function pointEach(whole: Course, exercises: Exercise[], isExact = false): Assignment {
  const points = new Map(exercises.map(({ id }) => [id, 1]));
  return { whole, exercises, points, partialCredit: false, isExact };
}

export function assignmentOfLessons(typed: string): Assignment {
  const whole = loadCourse();
  const lessons = findLessons(whole, typed).map(({ id }) => id);
  return pointEach(whole, selected(whole, { lessons }).exercises);
}

export function assignmentInFolder(dir: string): Assignment {
  const terms = readAssignmentFile(dir);
  if (!terms) {
    const manifest = readManifest(dir);
    if (!manifest) throw new UsageError(`${dir} is not a folder that init made.`);
    const { exercises } = new Workspace(dir).course;
    const own = exercises.find(({ isOwn }) => isOwn);
    if (own)
      throw new UsageError(
        `${own.id} is your own, and ${dir} has lost its ${ASSIGNMENT_FILE}. Run init --content there again.`,
      );
    // `init` adds new exercises to a whole course, which students with an older copy were never set.
    return pointEach(loadCourse(), exercises, manifest.lessons !== undefined);
  }
  const path = join(dir, ASSIGNMENT_FILE);
  if (terms.content !== undefined && !existsSync(terms.content)) {
    throw new UsageError(
      `Your own exercises are not in ${terms.content}. Correct the line "content" in ${path}.`,
    );
  }
  const whole = terms.content === undefined ? loadCourse() : loadOwnContent(terms.content);
  const worth = new Map(
    [...terms.points].map(([typed, points]) => [inFile(path, whole, typed).id, points]),
  );
  if (worth.size === 0) throw new UsageError(`${path} lists no exercises.`);
  const exercises = whole.exercises.filter(({ id }) => worth.has(id));
  return { ...terms, points: worth, whole, exercises, isExact: true };
}

function inFile(path: string, course: Course, typed: string): Exercise {
  try {
    return findExercise(course, typed);
  } catch (error) {
    throw new UsageError(`${path}: ${(error as Error).message}`);
  }
}

/** The assignment that the hand-ins name. They all have to name the same one. */
export function assignmentOfClass(whole: Course, students: Student[]): Assignment {
  const groups = new Map<string, { selection: Selection; names: Set<string> }>();
  for (const { name, selections } of students) {
    for (const selection of selections) {
      const key = JSON.stringify([selection.lessons?.toSorted(), selection.exercises?.toSorted()]);
      const group = groups.get(key) ?? { selection, names: new Set() };
      groups.set(key, group);
      group.names.add(name);
    }
  }
  const ask = "Say what to grade, with --assignment DIR or --lessons NUMBERS.";
  if (groups.size > 1) {
    const lines = [...groups.values()].slice(0, 10).map(({ selection, names }) => {
      const some = [...names].slice(0, 3).join(", ");
      return `  ${describe(whole, selection)}: ${some}${names.size > 3 ? ` and ${names.size - 3} more` : ""}\n`;
    });
    throw new UsageError(`The hand-ins come from different assignments.\n${lines.join("")}${ask}`);
  }
  const [{ selection } = { selection: {} }] = groups.values();
  const { exercises } = selected(whole, selection);
  if (exercises.length === 0)
    throw new UsageError(`This workbook does not have ${describe(whole, selection)}. ${ask}`);
  return pointEach(whole, exercises);
}

function describe(whole: Course, { lessons, exercises }: Selection): string {
  if (exercises) return `the exercises ${exercises.slice(0, 20).join(", ")}`;
  const numberOf = (id: string) => whole.lessons.find((lesson) => lesson.id === id)?.number ?? id;
  return lessons
    ? `the lessons ${lessons.slice(0, 30).map(numberOf).join(", ")}`
    : "the whole course";
}

/** A workspace of an earlier release has none of the exercises that later ones added. */
export function exercisesSetFor({ exerciseIds }: Student, assignment: Assignment): Exercise[] {
  const { exercises, whole, isExact } = assignment;
  const releases = whole.exercises
    .filter(({ id }) => exerciseIds.has(id))
    .map(({ since }) => since);
  const set = exercises.filter(({ since }) => isExact || !since || releases.includes(since));
  return set.length > 0 ? set : exercises;
}
