import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { RUN_LIMITS } from "../checker/limits.ts";
import { MANIFEST_FILE, type Manifest, readManifest } from "../course/manifest.ts";
import { portablePath } from "../course/paths.ts";
import { PROGRESS_FOLDER } from "../course/progress.ts";
import type { Workspace } from "../course/workspace.ts";

export interface Packed {
  archive: Buffer;
  answers: number;
  warnings: string[];
}

/** The answers and the progress, and nothing else from the learner's disk. */
export async function packHandIn(workspace: Workspace): Promise<Packed> {
  const { root, course, progress } = workspace;
  const zip = new ZipFile();
  const warnings: string[] = [];

  function add(path: string): string | undefined {
    // A link could bring in any file.
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > RUN_LIMITS.answerBytes) {
      warnings.push(`${path} is left out: it is missing, a link, or over 1 MB.`);
      return undefined;
    }
    const bytes = readFileSync(join(root, path));
    zip.addBuffer(bytes, path);
    return bytes.toString();
  }

  let answers = 0;
  for (const exercise of course.exercises) {
    const path = portablePath(root, workspace.answerPath(exercise));
    const source = add(path);
    if (source !== undefined) answers += 1;
    if (/(from|import)\s*\(?["']\.\.?\//.test(source ?? "")) {
      warnings.push(
        `${path} imports another file of yours, which is not handed in. Move that code into it.`,
      );
    }
  }
  for (const name of progress.fileNames()) add(`${PROGRESS_FOLDER}/${name}`);
  const manifest: Manifest = { version: 1, lessons: readManifest(root)?.lessons, written: {} };
  zip.addBuffer(Buffer.from(JSON.stringify(manifest)), MANIFEST_FILE);
  zip.end();
  return { archive: await buffer(zip.outputStream), answers, warnings };
}
