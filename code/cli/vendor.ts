import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { create } from "tar";
import { globSync } from "tinyglobby";
import { addCompiled, compilePackage } from "../bundle/compile-package.ts";
import { readPackageJson } from "../bundle/library.ts";
import { withoutAnswerKeys } from "../course/answer-keys.ts";
import { loadCourse } from "../course/course.ts";
import { readText } from "../course/files.ts";
import type { InitOptions } from "../course/init.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { stubOf } from "../course/regions.ts";
import { newFolder, removeFolder } from "../system/folders.ts";

/** The two pages are for teachers, and they quote answers. */
const ONLY_WITH_SOLUTIONS = ["solutions", "docs/teaching.md", "docs/authoring.md"];

/** The files that `npm pack` takes. Asking npm would cost most of a second. */
export function packedFiles(): string[] {
  const { files } = readPackageJson();
  const always = ["package.json", "README.md", "LICENSE"];
  return globSync([...always, ...files, "!**/node_modules"], { cwd: PACKAGE_ROOT }).sort();
}

export async function packageVendor(): Promise<InitOptions["vendor"]> {
  const isCompiled = existsSync(join(PACKAGE_ROOT, "dist"));
  const compiled = isCompiled ? undefined : await compilePackage();
  return (root, hasSolutions) => vendorPackage(root, hasSolutions, compiled);
}

/**
 * Puts a copy of this package in a workspace, so that `npm install` works there on any machine.
 * Returns its path from the workspace.
 */
function vendorPackage(root: string, hasSolutions: boolean, compiled?: string): string {
  const cwd = newFolder();
  try {
    const copy = join(cwd, "package");
    for (const path of packedFiles()) {
      mkdirSync(dirname(join(copy, path)), { recursive: true });
      copyFileSync(join(PACKAGE_ROOT, path), join(copy, path));
    }
    if (compiled) addCompiled(copy, compiled);
    if (!hasSolutions) removeSolutions(copy);

    const file = join(cwd, "package.tgz");
    const paths = globSync("package", { cwd, dot: true }).sort();
    create({ file, cwd, sync: true, gzip: true, portable: true, noMtime: true }, paths);
    // Named for its content, because npm would keep an old install of a file with the same name.
    const digest = createHash("sha256").update(readFileSync(file)).digest("hex");
    const path = `vendor/mcp-workbook-${digest.slice(0, 8)}.tgz`;
    mkdirSync(join(root, "vendor"), { recursive: true });
    copyFileSync(file, join(root, path));
    return path;
  } finally {
    removeFolder(cwd);
  }
}

function removeSolutions(copy: string): void {
  for (const path of ONLY_WITH_SOLUTIONS)
    rmSync(join(copy, path), { recursive: true, force: true });

  const { lessons, exercises } = loadCourse();
  for (const { folder } of lessons) {
    for (const path of [`lessons/${folder}/README.md`, `lessons/${folder}/quiz.yaml`])
      writeFileSync(join(copy, path), withoutAnswerKeys(path, readText(join(copy, path))));
  }
  // In a clone, the file in exercises/ may hold the teacher's own answer.
  for (const exercise of exercises)
    writeFileSync(join(copy, "exercises", exercise.folder, exercise.file), stubOf(exercise));
}
