import { join } from "node:path";
import type { Plugin } from "esbuild";
import type { Lesson } from "../../course/course.ts";
import { allRules } from "../../course/rules.ts";
import { whereTaught } from "../../course/sections.ts";
import { SITE_FOLDER, script } from "./bundles.ts";

const FOLDER = join(SITE_FOLDER, "worker", "example");

/** What takes the place of a module that needs an operating system, as a path from worker/example. */
const STAND_INS: [RegExp, string][] = [
  [/^node:(http|net|url)$/, "http.ts"],
  [/^node:stream(\/consumers)?$/, "streams.ts"],
  [/\/course\/(course|rules|sections)\.ts$/, "course.ts"],
  [/\/stdio-transport\.ts$/, "programs.ts"],
  [/\/loopback-proxy\.ts$/, "../node/nothing.ts"],
  // The browser's own sender cannot set Host or Origin, and lessons show what servers do with those.
  [/^#platform\/http-sender$/, "../../../mcp/node/platform/http-sender.ts"],
];

const standIns: Plugin = {
  name: "stand-ins for examples",
  setup({ onResolve }) {
    for (const [filter, name] of STAND_INS) {
      onResolve({ filter }, ({ importer }) =>
        importer.startsWith(FOLDER) ? undefined : { path: join(FOLDER, name) },
      );
    }
  },
};

/** The script that worker/run-example.ts takes. The runner gives it the other modules of Node. */
export function exampleBundle(lessons: Lesson[]): Promise<string> {
  const rules = [...allRules()].map(([id, rule]) => [
    id,
    { ...rule, taughtIn: whereTaught(id, lessons) },
  ]);
  return script("worker/example/modules.ts", {
    format: "cjs",
    external: ["node:*"],
    inject: [join(FOLDER, "globals.ts")],
    define: { RULES: JSON.stringify(Object.fromEntries(rules)) },
    banner: { js: '"use strict";' },
    keepNames: true,
    plugins: [standIns],
  });
}
