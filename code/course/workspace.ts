import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { UsageError } from "../terminal/usage-error.ts";
import { backUp } from "./backup.ts";
import {
  type Course,
  type Exercise,
  type Lesson,
  loadCourse,
  readHints,
  withExercises,
} from "./course.ts";
import type { Facts } from "./facts.ts";
import { CONTENT_FOLDER, MANIFEST_FILE, readManifest } from "./manifest.ts";
import type { Route } from "./outline.ts";
import { Progress } from "./progress.ts";
import { hasSolution, stubOf } from "./regions.ts";
import { courseOn } from "./routes.ts";
import { selected } from "./selection.ts";

/** Where a learner's answers and progress are: a clone, or a folder that `init` made. */
export class Workspace {
  readonly root: string;
  readonly course: Course;
  readonly progress: Progress;
  /** A teacher chose its lessons, so it has no routes. */
  readonly isAssignment: boolean;
  readonly #hidesSolutions: boolean;

  constructor(root: string) {
    this.root = root;
    const manifest = readManifest(root);
    // An exercise that is newer than the workspace joins it when `init` is run there again.
    const isHere = ({ since, folder }: Exercise): boolean =>
      !since || !manifest || existsSync(join(root, "exercises", folder));
    this.course = withExercises(selected(loadCourse(join(root, CONTENT_FOLDER)), manifest), isHere);
    this.#hidesSolutions = manifest?.solutions === false;
    this.isAssignment = manifest?.lessons !== undefined;
    this.progress = new Progress(root);
  }

  static around(folder = process.cwd()): Workspace | undefined {
    const root = rootAround(folder);
    return root === undefined ? undefined : new Workspace(root);
  }

  static current(): Workspace {
    const workspace = Workspace.around();
    if (workspace) return workspace;
    throw new UsageError("This folder is not in a workspace. Make one with: mcp-workbook init DIR");
  }

  answerPath({ folder, file }: Exercise): string {
    return join(this.root, "exercises", folder, file);
  }

  showsSolution(exercise: Exercise): boolean {
    return !this.#hidesSolutions && hasSolution(exercise);
  }

  examplePath({ folder, dir }: Lesson): string {
    const own = join(this.root, "lessons", folder, "example.ts");
    return existsSync(own) ? own : join(dir, "example.ts");
  }

  statusOf({ id }: Exercise): Facts["exercise"] {
    return this.progress.get("exercise", id) ?? "todo";
  }

  get route(): Route {
    return (!this.isAssignment && this.progress.get("route", "tutor")) || "full";
  }

  set route(route: Route) {
    this.progress.set("route", "tutor", route);
  }

  /** The page where the tutor stopped on the current route. */
  get position(): string | undefined {
    return this.progress.get("position", positionId(this.route));
  }

  set position(key: string) {
    this.progress.set("position", positionId(this.route), key);
  }

  /** How many of a route's exercises have been passed. */
  tally(route = this.route): { passed: number; total: number } {
    const { exercises } = courseOn(route, this.course);
    const passed = exercises.filter((exercise) => this.statusOf(exercise) === "passed").length;
    return { passed, total: exercises.length };
  }

  /** The unfinished exercise that the tutor is on, or else the route's first unfinished one. */
  currentExercise(): Exercise | undefined {
    const { position } = this;
    const isOpen = (exercise: Exercise): boolean => this.statusOf(exercise) === "todo";
    const shown = this.course.exercises.find(({ id }) => position === `exercise ${id}`);
    return shown && isOpen(shown)
      ? shown
      : courseOn(this.route, this.course).exercises.find(isOpen);
  }

  hintsShown(exercise: Exercise): string[] {
    return readHints(exercise).slice(0, this.progress.get("hints", exercise.id) ?? 0);
  }

  revealHint(exercise: Exercise): void {
    const count = Math.min(this.hintsShown(exercise).length + 1, readHints(exercise).length);
    this.progress.set("hints", exercise.id, count);
  }

  /** Returns the path of the backup, if there was a file to back up. */
  reset(exercise: Exercise): string | undefined {
    const path = this.answerPath(exercise);
    const backup = backUp(this.root, path);
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, stubOf(exercise));
    this.progress.set("exercise", exercise.id, "todo");
    return backup;
  }
}

/** Every lesson that can be read from here, whether it was assigned or not. */
export function courseAround(): Course {
  const root = rootAround(process.cwd());
  return loadCourse(root && join(root, CONTENT_FOLDER));
}

export function rootAround(folder: string): string | undefined {
  const markers = [MANIFEST_FILE, "code/course/workspace.ts"];
  if (markers.some((marker) => existsSync(join(folder, marker)))) return folder;
  return dirname(folder) === folder ? undefined : rootAround(dirname(folder));
}

function positionId(route: Route): string {
  return route === "full" ? "tutor" : route;
}
