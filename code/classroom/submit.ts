import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { dirname, extname, join, posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { savedAnswer } from "../checker/check-saved.ts";
import { RUN_LIMITS } from "../checker/limits.ts";
import { factText, PROGRESS_FOLDER, progressFileName, STUDENT_ID } from "../course/facts.ts";
import { readManifest } from "../course/manifest.ts";
import { handInManifest, MANIFEST_FILE } from "../course/manifest-format.ts";
import { portablePath } from "../course/paths.ts";
import type { Workspace } from "../course/workspace.ts";

export interface Packed {
  archive: Buffer;
  answers: number;
  warnings: string[];
}

/** The answers, their helper files and the progress, and nothing else from the learner's disk. */
export async function packHandIn(workspace: Workspace): Promise<Packed> {
  const { root, course, progress } = workspace;
  const zip = new ZipFile();
  const warnings: string[] = [];

  function add(path: string): boolean {
    // A link could bring in any file.
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > RUN_LIMITS.answerBytes) {
      warnings.push(`${path} is left out: it is missing, a link, or over 1 MB.`);
      return false;
    }
    zip.addBuffer(readFileSync(join(root, path)), path);
    return true;
  }

  let answers = 0;
  for (const exercise of course.exercises) {
    const path = portablePath(root, workspace.answerPath(exercise));
    if (!add(path)) continue;
    answers += 1;
    try {
      const { helpers = {} } = await savedAnswer(workspace, exercise);
      for (const name of Object.keys(helpers)) add(`${posix.dirname(path)}/${name}`);
      const unused = readdirSync(dirname(workspace.answerPath(exercise))).filter(
        (name) =>
          extname(name) === extname(exercise.file) &&
          !(name in helpers) &&
          !existsSync(join(exercise.dir, name)),
      );
      for (const name of unused)
        warnings.push(`${name} is left out, because ${path} is the answer and does not import it.`);
    } catch (error) {
      warnings.push(`The helper files of ${path} are left out: ${(error as Error).message}`);
    }
  }
  const studentFile = progressFileName("student", STUDENT_ID);
  for (const name of progress.fileNames())
    if (name !== studentFile) add(`${PROGRESS_FOLDER}/${name}`);
  // From memory, so that it is handed in even if progress cannot be saved.
  const value = progress.get("student", STUDENT_ID);
  if (value) zip.addBuffer(Buffer.from(factText(value)), `${PROGRESS_FOLDER}/${studentFile}`);
  zip.addBuffer(Buffer.from(handInManifest(readManifest(root))), MANIFEST_FILE);
  zip.end();
  return { archive: await buffer(zip.outputStream), answers, warnings };
}
