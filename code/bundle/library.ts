import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BuildOptions, Plugin } from "esbuild";
import { cachedBundle, ROOT } from "./cached-bundle.js";
import { type Exports, entriesFor } from "./exports.ts";

interface PackageJson {
  exports: Exports;
  files: string[];
  dependencies: Record<string, string>;
}

export function readPackageJson(folder = ROOT): PackageJson {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** The one package that is bundled too, because each server would load its many files at the start. */
export const VALIDATOR = "ata-validator";

/** The entries share chunks, so that each class exists once, and `instanceof` holds between them. */
export function libraryOptions(entryPoints: Record<string, string>): BuildOptions {
  return {
    entryPoints,
    format: "esm",
    splitting: true,
    target: "es2023",
    external: Object.keys(readPackageJson().dependencies).filter((name) => name !== VALIDATOR),
  };
}

/** If every entry imports the server, it stays one chunk. In thirty, it starts 12 ms later. */
export const WHOLE_SERVER: Plugin = {
  name: "whole-server",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\.\/code\// }, ({ kind, path }) =>
      kind === "entry-point" ? { path, namespace: "entry" } : undefined,
    );
    onLoad({ filter: /./, namespace: "entry" }, ({ path }) => ({
      contents: `import "./code/mcp/node/server.ts"; export * from ${JSON.stringify(path)};`,
      resolveDir: ROOT,
    }));
  },
};

/** What a learner's program gets for `mcp-workbook/NAME`, as NAME.mjs in the folder that this gives. */
export function libraryBundle(): Promise<string> {
  const entries = {
    ...entriesFor("node", readPackageJson().exports),
    // The layers around a learner's server have to share its copy of the library.
    "serve-own": "./code/servers/own/serve-own.ts",
    "hand-over": "./code/servers/own/hand-over.ts",
  };
  const options = { plugins: [WHOLE_SERVER], outExtension: { ".js": ".mjs" } };
  const alsoUses = [join(ROOT, "code", "bundle", "library.ts")];
  return cachedBundle("library", { ...libraryOptions(entries), ...options }, { alsoUses });
}
