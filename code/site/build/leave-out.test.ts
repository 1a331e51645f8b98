import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { scratchFolder } from "../../testing/index.suite.ts";
import { LEFT_OUT_STATUS } from "../worker/left-out.ts";
import { leaveOut } from "./leave-out.ts";

const HEAVY = 'export const part = "a heavy text"; export default () => part;';

/** Bundles a program whose `use` may need heavy.js, and gives a function that calls it. */
async function bundled(main, plugin = leaveOut(/heavy/)) {
  const folder = scratchFolder({ "heavy.js": HEAVY, "main.js": main });
  const { outputFiles } = await build({
    entryPoints: [join(folder, "main.js")],
    bundle: true,
    write: false,
    globalName: "main",
    plugins: [plugin],
  });
  const exit = (status) => {
    throw new Error(`exit ${status}`);
  };
  const [{ text }] = outputFiles;
  return { text, use: runInNewContext(`${text}; main.use`, { process: { exit } }) };
}

test.for([
  'import { part } from "./heavy.js"; export const use = () => part;',
  'import heavy from "./heavy.js"; export const use = () => heavy();',
  'export const use = () => ({ ...require("./heavy.js") });',
  'export const use = () => import("./heavy.js");',
])("starts without the module, and exits when it is used: %s", async (main) => {
  const { text, use } = await bundled(main);
  expect(text).not.toContain("a heavy text");
  await expect(async () => use()).rejects.toThrow(`exit ${LEFT_OUT_STATUS}`);
});

test("keeps the module for an importer that is not named", async () => {
  const main = 'import { part } from "./heavy.js"; export const use = () => part;';
  expect((await bundled(main, leaveOut(/heavy/, /other\.js$/))).use()).toBe("a heavy text");
});
