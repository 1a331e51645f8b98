// Every side runs under plain node, as a server in production does.
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { addCompiled, compilePackage } from "../../bundle/compile-package.ts";
import { PACKAGE_ROOT } from "../../course/paths.ts";
import { WORKBOOK } from "./workspace.ts";

export const SERVE = [...WORKBOOK, "serve", "--rate-limit", "1000000000"];

const INTEROP = join(PACKAGE_ROOT, "code", "interop");
const PROJECT = join(INTEROP, "node_modules", ".cache", "bench");
const INSTALLED = join(PROJECT, "node_modules", "mcp-workbook");

mkdirSync(INSTALLED, { recursive: true });
copyFileSync(join(PACKAGE_ROOT, "package.json"), join(INSTALLED, "package.json"));
addCompiled(INSTALLED, await compilePackage());

/** The command for a file in servers/. It imports its packages, ours too, as they are installed. */
export function server(name: string, ...args: string[]): [string, ...string[]] {
  const outfile = join(PROJECT, `${name}.mjs`);
  const entryPoints = [join(INTEROP, "bench", "servers", `${name}.ts`)];
  // With no tsconfig.json, esbuild does not follow its "paths" to our source.
  const settings = { bundle: true, packages: "external", format: "esm", tsconfigRaw: {} } as const;
  buildSync({ entryPoints, outfile, platform: "node", ...settings });
  return [process.execPath, outfile, ...args];
}
