import { execFile } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { BuildOptions } from "esbuild";
import { globSync } from "tinyglobby";
import { bundleInto, cachedBundle, ROOT } from "./cached-bundle.js";
import { compilerIn, packageFolder } from "./compiler.ts";
import {
  compiledExports,
  type Exports,
  entriesFor,
  type Runtime,
  sourceExports,
} from "./exports.ts";

const NOT_SOURCE = ["**/node_modules", "**/*.test.ts", "code/interop"];

/** Gives a folder with the JavaScript and the declarations of every export. */
export function compilePackage(): Promise<string> {
  const { exports } = readManifest(ROOT);
  return cachedBundle("dist", optionsFor("node", exports), {
    // esbuild never opens a file that has only types.
    alsoUses: globSync("code/**/*.ts", { cwd: ROOT, absolute: true, ignore: NOT_SOURCE }),
    finish: (dist) =>
      Promise.all([bundleInto(dist, optionsFor("web", exports)), declare(dist, exports)]),
  });
}

/** Makes `target`, which is this package or a copy of it, export what was compiled. */
export function addCompiled(target: string, compiled: string): void {
  rmSync(join(target, "dist"), { recursive: true, force: true });
  cpSync(compiled, join(target, "dist"), { recursive: true });
  setExports(target, compiledExports);
}

export function removeCompiled(target: string): void {
  setExports(target, sourceExports);
  rmSync(join(target, "dist"), { recursive: true, force: true });
}

/** The exports share chunks, so that each class exists once, and `instanceof` holds between them. */
function optionsFor(runtime: Runtime, exports: Exports): BuildOptions {
  return {
    entryPoints: entriesFor(runtime, exports),
    // Two folders deep, as code/course/paths.ts is, which finds the package from its own place.
    entryNames: `${runtime}/[name]`,
    chunkNames: `${runtime}/chunk-[hash]`,
    define: {},
    format: "esm",
    splitting: true,
    platform: runtime === "node" ? "node" : "neutral",
    target: "es2023",
    external: Object.keys(readManifest(ROOT).dependencies),
  };
}

async function declare(dist: string, exports: Exports): Promise<void> {
  const project = join(dist, "tsconfig.json");
  const files = (["node", "web"] as const).flatMap((runtime) =>
    Object.values(entriesFor(runtime, exports)).map((file) => join(ROOT, file)),
  );
  const compilerOptions = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: join(ROOT, "code"),
    outDir: join(dist, "types"),
    typeRoots: [join(packageFolder("@types/node", ROOT), "..")],
  };
  const settings = { extends: join(ROOT, "tsconfig.json"), compilerOptions, include: [], files };
  writeFileSync(project, JSON.stringify(settings));
  await promisify(execFile)(compilerIn(ROOT), ["-p", project], { windowsHide: true }).catch(
    (error) => Promise.reject(new Error(`No declarations were made.\n${error.stdout || error}`)),
  );
  rmSync(project);
}

function readManifest(folder: string): { exports: Exports; dependencies: object } {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

function setExports(folder: string, change: (exports: Exports) => Exports): void {
  const manifest = readManifest(folder);
  const text = JSON.stringify({ ...manifest, exports: change(manifest.exports) }, null, 2);
  writeFileSync(join(folder, "package.json"), `${text}\n`);
}
