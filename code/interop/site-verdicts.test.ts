import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, expect, test } from "vitest";
import { Checker, jobFor } from "../checker/checker.ts";
import { proofsOf } from "../checker/proofs.ts";
import { CHECK_FILE, loadCourse } from "../course/course.ts";
import { readText } from "../course/files.ts";
import { isServer } from "../course/launch.ts";
import { versionsOf } from "../course/regions.ts";
import { SITE_FOLDER } from "../site/build/bundles.ts";
import { isCheckedInBrowser } from "../site/build/in-browser.ts";
import { openSite } from "./browser.ts";

const { exercises } = loadCourse();
const checksOf = ({ dir }) => readText(join(dir, CHECK_FILE));
const inBrowser = exercises.filter((exercise) => isCheckedInBrowser(exercise, checksOf(exercise)));

const [site, checker] = [await openSite(), new Checker()];
afterAll(() => Promise.all([site.close(), checker.close()]));

// The page's own sandbox, with no editor in front of it, so that no typing pause is waited for.
const contents = `import { Checks } from "./page/checks.ts";
  import { Sandbox } from "./page/sandbox.ts";
  const sandbox = new Sandbox();
  // Checks keeps to the whole scripts once it has needed them, so each answer on the SDK gets its own.
  let shared;
  window.check = (job) => (job.needs.includes("sdk") ? new Checks(job) : (shared ??= new Checks(job))).run(job);
  window.obey = async (...orders) => {
    const [run, reports] = [sandbox.fresh(), []];
    for (const order of orders) reports.push(await run.order(order));
    return reports;
  };`;
const { outputFiles } = await build({
  stdin: { contents, resolveDir: SITE_FOLDER },
  bundle: true,
  write: false,
});
const page = await site.browser.newPage({ serviceWorkers: "block" });
await page.goto(`${site.url}work/`);
await page.evaluate(outputFiles[0].text);
const obey = (...orders) => page.evaluate((all) => window.obey(...all), orders);

test("the core exercises, and at least 48 in all, are checked in a browser", () => {
  expect(exercises.filter((exercise) => exercise.core && !inBrowser.includes(exercise))).toEqual(
    [],
  );
  expect(inBrowser.length).toBeGreaterThanOrEqual(48);
});

async function expectSameVerdict(answer, claim) {
  const statuses = (checks) => checks.map(({ name, status }) => `${status}: ${name}`);
  const job = jobFor(answer, checksOf(answer.exercise));
  const [{ value = [], stopped }, { checks }] = await Promise.all([
    page.evaluate((sent) => window.check(sent), job),
    checker.check(answer),
  ]);
  const why = `${claim}: ${stopped ?? value.find(({ status }) => status !== "passed")?.message}`;
  expect(stopped ? ["failed: your code finishes"] : statuses(value), why).toEqual(statuses(checks));
  return checks;
}

test.for(inBrowser)("$id gets the terminal's verdict on each known answer", async (exercise) => {
  for (const { claim, source } of proofsOf(exercise))
    await expectSameVerdict({ exercise, source }, claim);
});

test.for([
  ["a language of zod's", 'if (!z.locales.de().localeError) throw new Error("No German");'],
  ["jose", 'import { base64url } from "jose"; base64url.encode("a");'],
  ["a late import", 'try { await import("mcp-workbook/" + "tasks"); } catch { throw 1; }'],
  [
    "the library's validator",
    'import { compileSchema } from "mcp-workbook/protocol"; compileSchema({ type: "string" }, "a")("");',
  ],
  [
    "a cipher",
    `import * as node from "node:crypto";
    node.createCipheriv("aes-256-gcm", node.randomBytes(32), node.randomBytes(12)).final();`,
  ],
  ["more of process", 'process.on("exit", () => {}).off("exit", () => {}); process.uptime();'],
])("a right answer on the SDK passes if it also uses %s", async ([what, line]) => {
  const exercise = exercises.find(({ id }) => id === "leaky-error");
  const source = `${versionsOf(exercise).solution}\n${line}`;
  const checks = await expectSameVerdict({ exercise, source }, what);
  expect(checks.filter(({ status }) => status !== "passed")).toEqual([]);
});

test.for(inBrowser.filter(isServer))("the panel starts the solution of $id", async (exercise) => {
  const helpers = { "launch.ts": readText(join(exercise.dir, "launch.ts")) };
  const job = jobFor({ exercise, source: versionsOf(exercise).solution, helpers }, "");
  const [started, { value }] = await obey(
    { kind: "serve", job },
    { kind: "request", method: "server/discover", params: {} },
  );
  expect([started.stopped, value?.result?.supportedVersions]).toEqual([
    undefined,
    expect.arrayContaining(["2026-07-28"]),
  ]);
});
