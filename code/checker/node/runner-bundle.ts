import { execFile } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { cachedBundle, makeAscii } from "../../bundle/cached-bundle.js";
import { PACKAGE_ROOT } from "../../course/paths.ts";
import { runnerArguments } from "./launch.ts";

const HERE = join(PACKAGE_ROOT, "code", "checker", "node");
const BOOT = join(HERE, "boot.cjs");
// Compiled code is good only for the flags that it was made with.
const LAUNCH = join(HERE, "launch.ts");

const OPTIONS = {
  entryPoints: ["code/checker/node/main.ts"],
  outExtension: { ".js": ".cjs" },
  format: "cjs" as const,
  banner: { js: '(function (require, boot) {"use strict";' },
  footer: { js: "})" },
  conditions: ["mcp-workbook-runner"],
  // Large, and no check uses them.
  external: ["ioredis", "@inquirer/prompts"],
};

let folder: Promise<string> | undefined;

/** The folder with all that a runner process loads. It is the only one that the process may read. */
export function runnerBundle(): Promise<string> {
  folder ??= cachedBundle("runner", OPTIONS, { finish, alsoUses: [BOOT, LAUNCH] });
  return folder;
}

/** Runs the bundle once, and keeps the code that V8 compiled. Later starts skip that work. */
async function finish(bundle: string): Promise<void> {
  makeAscii(join(bundle, "main.cjs"));
  copyFileSync(BOOT, join(bundle, "boot.cjs"));
  const args = runnerArguments(bundle, { mode: "cache", needs: [] });
  const { stdout } = await promisify(execFile)(process.execPath, args, { env: {}, maxBuffer: 1e8 });
  const { codeCache, stopped } = JSON.parse(stdout.trimEnd().split("\n").at(-1) ?? "");
  if (!codeCache) throw new Error(stopped);
  writeFileSync(join(bundle, "code-cache"), Buffer.from(codeCache, "base64"));
}
