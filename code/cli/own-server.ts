import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import type { Exercise } from "../course/course.ts";
import { importWithLoader } from "../course/example/run.ts";
import { findExercise } from "../course/find.ts";
import { isServer, LAUNCH_FILE, workbookCommand } from "../course/launch.ts";
import { Workspace } from "../course/workspace.ts";
import type * as Own from "../servers/own/serve-own.ts";
import { UsageError } from "../terminal/usage-error.ts";

/** A server that the user wrote: the answer to an exercise, or any other file. */
export interface NamedServer extends Own.OwnServer {
  name: string;
}

export interface OwnOptions {
  exercise?: string;
  file?: string;
}

const GENERAL_NAMES = ["server", "main", "index", "src", "dist"];

export function namedServer({ exercise, file }: OwnOptions): NamedServer | undefined {
  if (exercise !== undefined && file !== undefined) {
    throw new UsageError("Name one server: --exercise ID, or --file PATH");
  }
  if (file !== undefined) return serverInFile(file);
  if (exercise === undefined) return undefined;
  const workspace = Workspace.current();
  return serverOf(findExercise(workspace.course, exercise), workspace);
}

/** The command with which a host, in any folder, starts that server on stdio. */
export function commandFor({ file }: NamedServer): [string, ...string[]] {
  // It has no options, because the Inspector would take them for its own.
  return workbookCommand("serve", file);
}

export async function serveNamed(server: NamedServer, settings: Own.OwnSettings): Promise<void> {
  const own = await importWithLoader<typeof Own>("serve-own");
  await own.serveOwn(server, settings);
}

function serverOf(exercise: Exercise, workspace: Workspace): NamedServer {
  const { id, dir, hunt } = exercise;
  if (!isServer(exercise)) {
    const servers = workspace.course.exercises.filter(isServer).map((each) => each.id);
    const others = servers.length > 0 ? ` These are servers: ${servers.join(", ")}.` : "";
    throw new UsageError(`The answer to ${id} is not a server, so it cannot be started.${others}`);
  }
  const file = workspace.answerPath(exercise);
  if (!existsSync(file)) throw new UsageError(`${file} is missing. To restore it: reset ${id}`);
  const copy = join(dirname(file), LAUNCH_FILE);
  return {
    name: id,
    file,
    launcher: existsSync(copy) ? copy : join(dir, LAUNCH_FILE),
    folder: join(workspace.root, ".mcp-workbook", "served", id),
    showsFaults: hunt,
  };
}

function serverInFile(typed: string): NamedServer {
  if (!statSync(typed, { throwIfNoEntry: false })?.isFile()) {
    throw new UsageError(`There is no file ${typed}`);
  }
  const file = realpathSync(typed);
  const workspace = Workspace.around(dirname(file));
  const exercise = workspace?.course.exercises.find((each) => workspace.answerPath(each) === file);
  if (workspace && exercise) return serverOf(exercise, workspace);
  if (!/\.[cm]?[jt]s$/.test(file)) {
    throw new UsageError(`${typed} is not a TypeScript or JavaScript file.`);
  }
  return { name: nameOf(file), file, folder: join(dirname(file), ".mcp-workbook", "served") };
}

/** For server.ts and the like, the folder says more than the file does. */
function nameOf(path: string): string {
  const { name, dir } = parse(path);
  if (GENERAL_NAMES.includes(name) && basename(dir) !== "") return nameOf(dir);
  return name.replace(/[^\w-]+/g, "-").replace(/^-+|-+$/g, "") || "my-server";
}
