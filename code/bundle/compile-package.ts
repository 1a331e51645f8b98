import { execFile } from "node:child_process";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { BuildOptions } from "esbuild";
import { globSync } from "tinyglobby";
import { bundleInto, cachedBundle, ROOT } from "./cached-bundle.js";
import { compilerPath, packageFolder } from "./compiler.ts";
import {
  compiledExports,
  type Exports,
  entriesFor,
  type Runtime,
  sourceExports,
} from "./exports.ts";
import { libraryOptions, readPackageJson, VALIDATOR, WHOLE_SERVER } from "./library.ts";

const NOT_SOURCE = ["**/node_modules", "**/*.test.ts", "code/interop"];

/** Gives a folder with the JavaScript and the declarations of every export. */
export function compilePackage(): Promise<string> {
  const { exports } = readPackageJson();
  return cachedBundle("dist", optionsFor("node", exports), {
    // esbuild never opens a file that has only types.
    alsoUses: globSync("code/**/*.ts", { cwd: ROOT, absolute: true, ignore: NOT_SOURCE }),
    async finish(dist) {
      await Promise.all([bundleInto(dist, optionsFor("web", exports)), declare(dist, exports)]);
      cpSync(join(packageFolder(VALIDATOR), "LICENSE"), join(dist, `${VALIDATOR}.LICENSE`));
    },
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

function optionsFor(runtime: Runtime, exports: Exports): BuildOptions {
  // The user's own bundler picks the right build of each package.
  const external = Object.keys(readPackageJson().dependencies);
  const forOtherRuntimes = { platform: "neutral", external } as const;
  return {
    ...libraryOptions(entriesFor(runtime, exports)),
    ...(runtime === "node" ? { plugins: [WHOLE_SERVER] } : forOtherRuntimes),
    // Two folders deep, as code/course/paths.ts is, which finds the package from its own place.
    entryNames: `${runtime}/[name]`,
    chunkNames: `${runtime}/chunk-[hash]`,
    define: {},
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
    typeRoots: [join(packageFolder("@types/node"), "..")],
  };
  const settings = { extends: join(ROOT, "tsconfig.json"), compilerOptions, include: [], files };
  writeFileSync(project, JSON.stringify(settings));
  await promisify(execFile)(compilerPath(), ["-p", project], { windowsHide: true }).catch((error) =>
    Promise.reject(new Error(`No declarations were made.\n${error.stdout || error}`)),
  );
  rmSync(project);
}

function setExports(folder: string, change: (exports: Exports) => Exports): void {
  const manifest = readPackageJson(folder);
  const text = JSON.stringify({ ...manifest, exports: change(manifest.exports) }, null, 2);
  writeFileSync(join(folder, "package.json"), `${text}\n`);
}
