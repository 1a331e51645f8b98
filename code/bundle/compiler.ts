import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { ROOT } from "./cached-bundle.js";

export function packageFolder(name: string, from = ROOT): string {
  return dirname(createRequire(join(from, "package.json")).resolve(`${name}/package.json`));
}

/** TypeScript's compiler itself. Going through its `tsc` script would start another Node first. */
export function compilerPath(): string {
  const native = `@typescript/typescript-${process.platform}-${process.arch}`;
  return join(packageFolder(native, packageFolder("typescript")), "lib", "tsc");
}
