import { createRequire } from "node:module";
import { join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { SOURCE_CONDITION } from "../../bundle/cached-bundle.js";
import { SDK_ENTRY, SDK_OPTIONS } from "../../checker/sdk/source.ts";
import { PACKAGE_ROOT, portablePath } from "../../course/paths.ts";
import type { Scripts } from "../worker/left-out.ts";
import { hashOf, type SiteFiles } from "./files.ts";
import { leaveOut } from "./leave-out.ts";

export const SITE_FOLDER = join(PACKAGE_ROOT, "code", "site");

/** What takes the place of a module that only Node has, as a file in worker/node. */
const STAND_INS: [RegExp, string][] = [
  [/^node:crypto$/, "crypto.ts"],
  [/^node:timers\/promises$/, "timers.ts"],
  [/^mcp-workbook\/server$/, "server.ts"],
  [/\/loopback-proxy\.ts$/, "nothing.ts"],
  // The fake clock asks for these, to fake them too.
  [/^(util|timers|timers\/promises)$/, "nothing.ts"],
  // readable-stream's own choice would use timers, which a check may have faked.
  [/^process\/?$/, "process.cjs"],
];

const standIns: Plugin = {
  name: "stand-ins",
  setup({ onResolve }) {
    for (const [filter, name] of STAND_INS)
      onResolve({ filter }, () => ({ path: join(SITE_FOLDER, "worker", "node", name) }));
    // The site's packages bring a second copy, and a bundle should have only one.
    onResolve({ filter: /^@noble\/hashes\// }, ({ path }) => ({
      path: createRequire(join(PACKAGE_ROOT, "package.json")).resolve(path),
    }));
  },
};

/** What an answer on the official SDK seldom needs of the runner. The SDK does this work itself. */
const NOT_IN_LEAN_RUNNER =
  /^(mcp-workbook\/(server|legacy|tasks|auth)$|(ata-validator|jose|@noble\/ciphers|@sinonjs)\b)|\/(own-server|demo-server)\.ts$/;

async function bundle(entry: string, options: BuildOptions) {
  const { outputFiles = [] } = await build({
    absWorkingDir: SITE_FOLDER,
    entryPoints: [entry],
    outdir: "assets",
    bundle: true,
    write: false,
    platform: "browser",
    target: "es2022",
    minify: true,
    logLevel: "silent",
    legalComments: "eof",
    plugins: [standIns],
    ...options,
    conditions: [SOURCE_CONDITION, ...(options.conditions ?? [])],
  });
  return outputFiles;
}

export async function script(entry: string, options: BuildOptions = {}): Promise<string> {
  return (await bundle(entry, options))[0]?.text ?? "";
}

function runnerScript(...plugins: Plugin[]): Promise<string> {
  return script("worker/runner.ts", {
    conditions: ["mcp-workbook-runner"],
    banner: { js: '"use strict";' },
    // Verdicts name the library's classes and functions.
    keepNames: true,
    plugins: [...plugins, standIns],
  });
}

async function addLeanScripts(files: SiteFiles): Promise<Scripts> {
  // zod takes its English messages by another way than this list of all its languages.
  const plugins = [leaveOut(/^\.\//, /zod[\\/]v4[\\/]locales[\\/]index\.js$/)];
  const [runner, sdk] = await Promise.all([
    runnerScript(leaveOut(NOT_IN_LEAN_RUNNER)),
    script(SDK_ENTRY, { ...SDK_OPTIONS, absWorkingDir: PACKAGE_ROOT, plugins }),
  ]);
  return {
    runner: files.addAsset("lean-runner.js", runner),
    sdk: files.addAsset("lean-sdk.js", sdk),
  };
}

/** Adds the site's scripts and its style sheet, and gives their paths. */
export async function addBundles(files: SiteFiles) {
  const [pageFiles, style, runner, lean, typeService] = await Promise.all([
    bundle("page/main.ts", { format: "esm", splitting: true, entryNames: "[name]-[hash]" }),
    script("page/site.css"),
    runnerScript(),
    addLeanScripts(files),
    script("worker/type-service.ts"),
  ]);
  const paths = pageFiles.map(({ path, text }) => [portablePath(SITE_FOLDER, path), text] as const);
  for (const [path, text] of paths) files.set(path, text);
  return {
    main: paths.find(([path]) => path.startsWith("assets/main-"))?.[0] ?? "",
    style: files.addAsset("site.css", style),
    runner: files.addAsset("runner.js", runner),
    lean,
    typeService: files.addAsset("type-service.js", typeService),
  };
}

/** Called last, because the service worker lists every other file. */
export async function addOfflineCopy(files: SiteFiles): Promise<void> {
  const site = {
    version: hashOf([...files.values()].map(hashOf).join()),
    paths: [...files.keys()],
  };
  files.set(
    "offline.js",
    await script("worker/offline.ts", { define: { SITE: JSON.stringify(site) } }),
  );
}
