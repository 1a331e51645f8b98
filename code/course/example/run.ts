import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { environmentForChild } from "../../mcp/node/environment.ts";
import { PACKAGE_ROOT } from "../paths.ts";

const HERE = join(PACKAGE_ROOT, "code", "course", "example");
const LOADER = pathToFileURL(join(HERE, "register.js")).href;

/** The command that runs a TypeScript file which imports mcp-workbook, from any folder. */
export function typescriptCommand(file: string, ...args: string[]): [string, ...string[]] {
  return [process.execPath, "--import", LOADER, file, ...args];
}

export function spawnTypescript(file: string, options: SpawnOptions): ChildProcess {
  const [program, ...args] = typescriptCommand(file);
  return spawn(program, args, { timeout: 60_000, env: environmentForChild(), ...options });
}

/** Imports a part of the library's bundle, and lets this process import a learner's TypeScript too. */
export async function importWithLoader<Module>(name: string): Promise<Module> {
  const load = createRequire(import.meta.url)(join(HERE, "import.cjs"));
  await load(LOADER);
  return load(`mcp-workbook/${name}`);
}
