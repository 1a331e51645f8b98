import { createRequire } from "node:module";
import { join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { PACKAGE_ROOT, portablePath } from "../../course/paths.ts";
import { hashOf, type SiteFiles } from "./files.ts";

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
  });
  return outputFiles;
}

export async function script(entry: string, options: BuildOptions = {}): Promise<string> {
  return (await bundle(entry, options))[0]?.text ?? "";
}

/** Adds the site's scripts and its style sheet, and gives their paths. */
export async function addBundles(files: SiteFiles) {
  const [pageFiles, style, runner, typeService] = await Promise.all([
    bundle("page/main.ts", { format: "esm", splitting: true, entryNames: "[name]-[hash]" }),
    script("page/site.css"),
    script("worker/runner.ts", {
      conditions: ["mcp-workbook-runner"],
      banner: { js: '"use strict";' },
      // Verdicts name the library's classes and functions.
      keepNames: true,
    }),
    script("worker/type-service.ts"),
  ]);
  const paths = pageFiles.map(({ path, text }) => [portablePath(SITE_FOLDER, path), text] as const);
  for (const [path, text] of paths) files.set(path, text);
  return {
    main: paths.find(([path]) => path.startsWith("assets/main-"))?.[0] ?? "",
    style: files.addAsset("site.css", style),
    runner: files.addAsset("runner.js", runner),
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
