import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { loadCourse } from "../course/course.ts";
import { findExercise } from "../course/find.ts";
import { versionsOf } from "../course/regions.ts";
import { eventually, isRunning, scratchFolder } from "../testing/index.suite.ts";
import { Checker } from "./checker.ts";
import { verdictOf } from "./verdict.ts";

const exercise = findExercise(loadCourse(), "subtract-tool");
const { solution } = versionsOf(exercise);
const inHandler = (code) =>
  solution.replace(
    "structured({ difference: a - b })",
    `{ ${code}; return structured({ difference: a - b }); }`,
  );
const checker = new Checker({ standby: true });
afterAll(() => checker.close());

const check = (source, dir) => checker.check({ exercise, source, dir });
const firstFailure = ({ checks }) => checks.find(({ status }) => status === "failed")?.message;

describe("code that misbehaves gets a verdict that names the cause", () => {
  // These wait for a time limit, so each has a checker of its own and they wait together.
  test.concurrent.for([
    ["loops for ever", inHandler("for (;;) {}"), "endless loop"],
    ["never settles", inHandler("return new Promise(() => {})"), "never settles"],
    ["never finishes loading", `await new Promise(() => {});\n${solution}`, "never settles"],
  ])("%s", async ([, source, cause], { expect }) => {
    const own = new Checker();
    expect(firstFailure(await own.check({ exercise, source }))).toContain(cause);
    expect((await own.check({ exercise, source: solution })).status).toBe("passed");
    await own.close();
  });

  test.each([
    ["exits", inHandler("try { process.exit(0) } catch {}"), "process.exit(0)"],
    ["kills itself", `process.kill(process.pid, "SIGKILL");\n${solution}`, "made the process exit"],
    [
      "eats memory",
      inHandler("const all = []; for (;;) all.push(Buffer.alloc(5e7, 1))"),
      "out of memory",
    ],
    [
      "floods the console",
      inHandler('for (;;) console.log("x".repeat(1000))'),
      "flooded the console",
    ],
    ["does not parse", `${solution}}`, "does not parse"],
    ["is empty", "", "createServer"],
    ["imports what is not there", `import "./nowhere.ts";\n${solution}`, "nowhere.ts"],
    [
      "throws later",
      inHandler(
        'Promise.reject(new Error("forgotten")); return new Promise((r) => setTimeout(r, 5, structured({ difference: a - b })))',
      ),
      "forgotten",
    ],
  ])("%s", async (_name, source, cause) => {
    const verdict = await check(source);
    expect(firstFailure(verdict)).toContain(cause);
    expect(JSON.stringify(verdict).length).toBeLessThan(50_000);
  });

  test.each([false, true])("leaves a child running (detached: %s)", async (detached) => {
    const pidFile = join(scratchFolder(), "pid");
    const verdict = await check(`import { spawn } from "node:child_process";
      import { writeFileSync } from "node:fs";
      const { pid } = spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"], { detached: ${detached} });
      writeFileSync(${JSON.stringify(pidFile)}, String(pid));\n${solution}`);
    expect(firstFailure(verdict)).toContain("left a child process running");
    await eventually(() => expect(isRunning(Number(readFileSync(pidFile)))).toBe(false));
  });
});

test("a failure shows the exchange, the rule, the lesson and the learner's output, and no library frame", async () => {
  const verdict = await check(inHandler('console.log("got", a); throw new Error("mine")'));
  const labels =
    /^Rule: +TOOL-10 \(MUST\)[\s\S]*^Lesson: +01-register-an-interface, "Listing and calling"[\s\S]*^Sent:[\s\S]*^Received:[\s\S]*^Expected: /m;
  expect(firstFailure(verdict)).toMatch(labels);
  expect(verdict.output).toMatch(/got 9[\s\S]*Error: mine\n +at .*server\.ts:\d+/);
  expect(JSON.stringify(verdict)).not.toMatch(/node_modules|dispatch\.ts/);
});

test("nothing carries over from one run to the next", async () => {
  const source = `if (globalThis.ran) throw new Error("stale"); globalThis.ran = true;\n${solution}`;
  expect([(await check(source)).status, (await check(source)).status]).toEqual([
    "passed",
    "passed",
  ]);
});

test("an answer can import a file of the learner's own, and sees it change", async () => {
  const source = `import { minus } from "./helper.js";\n${solution.replace("a - b", "minus(a, b)")}`;
  const withHelper = (body) =>
    check(
      source,
      scratchFolder({
        "helper.ts": `import "mcp-workbook/server"; export const minus = (a: number, b: number) => ${body};`,
      }),
    );
  expect([(await withHelper("a - b")).status, (await withHelper("b - a")).status]).toEqual([
    "passed",
    "failed",
  ]);
});

test("no check is not a pass, and neither is a skip", () => {
  const of = (...statuses) =>
    verdictOf(
      "x",
      statuses.map((status) => ({ status })),
    ).status;
  expect([of(), of("passed", "skipped"), of("skipped", "failed"), of("passed")]).toEqual([
    "failed",
    "skipped",
    "failed",
    "passed",
  ]);
});
