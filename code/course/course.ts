import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../terminal/usage-error.ts";
import { RULE_LINK } from "./citations.ts";
import { readText, readTextIfPresent } from "./files.ts";
import { NEEDS, type Need } from "./needs.ts";
import { PACKAGE_ROOT } from "./paths.ts";

interface Unit {
  /** The slug without its number. It stays the same if the course is reordered. */
  id: string;
  folder: string;
  dir: string;
  title: string;
  /** It comes from a teacher's folder, and not from the workbook. */
  isOwn: boolean;
}

export interface Lesson extends Unit {
  number: number;
  exercises: Exercise[];
}

export interface Exercise extends Unit, ExerciseSettings {
  lesson: Lesson;
  solutionDir: string;
}

/** The content of exercise.json. */
export interface ExerciseSettings {
  /** The one file that the learner edits. */
  file: string;
  /** The place within the lesson. */
  order: number;
  /** How long a learner may need for it. */
  minutes?: number;
  /** The release that added it, if that was not the first. An older hand-in was not set it. */
  since?: string;
  core?: boolean;
  hunt?: boolean;
  needs?: Need[];
  /** For each module, the names that the task asks the learner to write. */
  withholds?: Record<string, string[]>;
}

export interface Course {
  lessons: Lesson[];
  exercises: Exercise[];
}

export const CHECK_FILE = "check.test.ts";
/** Checks that only the grader runs. They lie beside the solution, and are never handed out. */
export const HIDDEN_CHECK_FILE = "hidden.test.ts";

/**
 * The folders are the course: there is no list to keep in step with them.
 * `content` is a teacher's folder, which has the same layout and adds to the workbook's.
 */
export function loadCourse(content?: string): Course {
  const roots = content === undefined ? [PACKAGE_ROOT] : [PACKAGE_ROOT, content];
  const lessons: Lesson[] = unitsIn(roots, "lessons")
    .map((unit) => ({ ...unit, number: Number.parseInt(unit.folder, 10), exercises: [] }))
    .sort((a, b) => a.number - b.number);
  refuseTwins(lessons, "number");
  for (const unit of unitsIn(roots, "exercises", "exercise.json")) {
    const lesson = lessons.find(({ number }) => number === Number.parseInt(unit.folder, 10));
    if (!lesson) continue;
    const solutionDir = join(unit.dir, "..", "..", "solutions", unit.folder);
    lesson.exercises.push({ ...readSettings(unit), ...unit, lesson, solutionDir });
  }
  for (const lesson of lessons) lesson.exercises.sort((a, b) => a.order - b.order);
  return { lessons, exercises: lessons.flatMap((lesson) => lesson.exercises) };
}

/** The lessons of an assignment, with their exercises. */
export function partOf(course: Course, lessonIds: string[] | undefined): Course {
  const lessons = course.lessons.filter(({ id }) => lessonIds?.includes(id) ?? true);
  return { lessons, exercises: lessons.flatMap((lesson) => lesson.exercises) };
}

/** The course without the exercises that `isSet` refuses. Their lessons stay. */
export function withExercises(course: Course, isSet: (exercise: Exercise) => boolean): Course {
  return { lessons: course.lessons, exercises: course.exercises.filter(isSet) };
}

export function readPage(unit: Pick<Unit, "dir">): string {
  return readText(join(unit.dir, "README.md"));
}

export function readHints(exercise: Exercise): string[] {
  const page = readTextIfPresent(join(exercise.dir, "hints.md")) ?? "";
  const sections = page.replace(RULE_LINK, "").split(/^## .*\n/m);
  return sections.slice(1).map((hint) => hint.trim());
}

function unitsIn(roots: string[], kind: string, alsoNeeds = "README.md"): Unit[] {
  const units = roots.flatMap((root) => {
    const parent = join(root, kind);
    const isUnit = (folder: string): boolean =>
      /^\d\d-/.test(folder) &&
      ["README.md", alsoNeeds].every((file) => existsSync(join(parent, folder, file)));
    return (existsSync(parent) ? readdirSync(parent) : [])
      .filter(isUnit)
      .sort()
      .map((folder) => {
        const dir = join(parent, folder);
        const title = /^# (.+)/m.exec(readPage({ dir }))?.[1] ?? folder;
        return { id: folder.slice(3), folder, dir, title, isOwn: root !== PACKAGE_ROOT };
      });
  });
  refuseTwins(units, "id");
  return units;
}

function refuseTwins<Kind extends Unit>(units: Kind[], key: keyof Kind & string): void {
  for (const unit of units) {
    const first = units.find((other) => other[key] === unit[key]);
    if (first !== unit)
      throw new UsageError(`${unit.dir} has the same ${key} as ${first?.folder}. Rename it.`);
  }
}

function readSettings({ dir, folder }: Unit): ExerciseSettings {
  try {
    const settings = JSON.parse(readText(join(dir, "exercise.json")));
    const { file, order, needs = [], withholds = {} } = settings;
    if (typeof file !== "string" || typeof order !== "number") {
      throw new Error('it needs "file" (a name) and "order" (a number)');
    }
    if (!Array.isArray(needs) || !needs.every((need) => NEEDS.includes(need))) {
      throw new Error(`"needs" is a list with any of: ${NEEDS.join(", ")}`);
    }
    if (needs.includes("programs") && /\.m?[jt]s$/.test(file)) {
      throw new Error(
        '"programs" turns confinement off, so it is only for an answer that is not code',
      );
    }
    if (!Object.values(withholds).every(Array.isArray)) {
      throw new Error('"withholds" has a list of names for each module');
    }
    return settings;
  } catch (error) {
    throw new Error(`exercises/${folder}/exercise.json: ${(error as Error).message}`);
  }
}
