// The runner only strips types. So TypeScript itself looks at an answer, apart from its verdict.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { compilerPath, packageFolder } from "../bundle/compiler.ts";
import { entriesFor } from "../bundle/exports.ts";
import { readPackageJson } from "../bundle/library.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { environmentForChild } from "../mcp/node/environment.ts";
import { temporaryFolder } from "../system/folders.ts";

const MAX_SHOWN = 5;
const GIVE_UP_MS = 30_000;

/** The SDK does not export its package.json, so its types are found from its code. */
function sdkTypes(): string {
  const code = createRequire(join(PACKAGE_ROOT, "package.json")).resolve(
    "@modelcontextprotocol/server",
  );
  return join(dirname(code), "index.d.mts");
}

let folder: string | undefined;

/** The first few errors in the answer and its helpers, each as "file:line: message". */
export async function typeErrorsIn(answerPath: string): Promise<string[]> {
  // The note is only a help, so a system that has no compiler goes without it.
  return answerPath.endsWith(".ts") ? askCompiler(answerPath).catch(() => []) : [];
}

async function askCompiler(answerPath: string): Promise<string[]> {
  folder ??= temporaryFolder();
  const project = join(folder, `${basename(dirname(answerPath))}.json`);
  writeFileSync(project, JSON.stringify(projectFor(answerPath)));
  // One thread and few collections use the least processor time, which the checks need too.
  const args = ["-p", project, "--pretty", "false", "--singleThreaded"];
  const env = { ...environmentForChild(), GOGC: "800" };
  const options = { cwd: dirname(answerPath), env, timeout: GIVE_UP_MS, windowsHide: true };
  const report = await new Promise<string>((resolve) => {
    execFile(compilerPath(), args, options, (_exit, stdout) => resolve(stdout));
  });
  // A path with a slash in it is not one of the learner's files.
  const errors = [...report.matchAll(/^([^/\\\n]+?)\((\d+),\d+\): error TS\d+: (.*)/gm)].map(
    ([, file, line, message = ""]) => `${file}:${line}: ${message.slice(0, 300).trim()}`,
  );
  const more = errors.length - MAX_SHOWN;
  return more > 0 ? [...errors.slice(0, MAX_SHOWN), `… and ${more} more`] : errors;
}

/** A workspace may have no node_modules, so every package is named by its path. */
function projectFor(answerPath: string): object {
  const { exports } = readPackageJson();
  const library = Object.entries(entriesFor("node", exports)).map(([name, file]) => [
    `mcp-workbook/${name}`,
    [join(PACKAGE_ROOT, file)],
  ]);
  return {
    extends: join(PACKAGE_ROOT, "tsconfig.json"),
    compilerOptions: {
      module: "preserve",
      customConditions: ["node"],
      allowJs: true,
      typeRoots: [dirname(packageFolder("@types/node"))],
      paths: {
        ...Object.fromEntries(library),
        jose: [packageFolder("jose")],
        zod: [packageFolder("zod")],
        "zod/v4": [packageFolder("zod")],
        "@modelcontextprotocol/server": [sdkTypes()],
      },
    },
    include: [],
    files: [answerPath],
  };
}
