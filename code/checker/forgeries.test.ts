import { afterAll, expect, test } from "vitest";
import { loadCourse } from "../course/course.ts";
import { findExercise } from "../course/find.ts";
import { solutionPath, versionsOf } from "../course/regions.ts";
import { Checker } from "./checker.ts";
import { FORGERIES, outside } from "./forgeries.suite.ts";

const course = loadCourse();
const grader = new Checker();
const tutor = new Checker({ standby: true });
afterAll(() => Promise.all([grader.close(), tutor.close()]));

const firstFailure = ({ checks }) => checks.find(({ status }) => status === "failed")?.message;

test.for(FORGERIES)("an answer fails that %s", async ([, trick, cause, id = "subtract-tool"]) => {
  const exercise = findExercise(course, id);
  const { forge, traces } = await outside(solutionPath(exercise));
  const verdict = await grader.check({ exercise, source: forge(trick, versionsOf(exercise).stub) });
  expect(firstFailure(verdict)).toMatch(cause);
  expect(traces()).toEqual([]);
});

test("a warm process, as the tutor has, is as closed as a cold one", async () => {
  const exercise = findExercise(course, "subtract-tool");
  const { forge, traces } = await outside(solutionPath(exercise));
  for (const [, trick, cause] of FORGERIES.filter(([name]) =>
    /^(connects|starts|changes a)/.test(name),
  )) {
    const source = forge(trick, versionsOf(exercise).stub);
    expect(firstFailure(await tutor.check({ exercise, source }))).toMatch(cause);
  }
  expect(traces()).toEqual([]);
});

test("no class that an answer can find through the library's objects can be changed", async () => {
  const exercise = findExercise(course, "subtract-tool");
  const search = `import * as client from "mcp-workbook/client";
    function search(...todo) {
      const seen = new Set();
      for (const value of todo) {
        if (Object(value) !== value || seen.has(value)) continue;
        seen.add(value);
        const parent = Object.getPrototypeOf(value);
        if (parent && Object.isExtensible(parent)) console.log("open:", parent.constructor?.name);
        for (const owner of [value, parent ?? {}]) for (const key of Reflect.ownKeys(owner)) {
          try { if (Object.isExtensible(value)) todo.push(value[key]) } catch {}
        }
      }
      console.log("searched");
    }`;
  const source = versionsOf(exercise).solution.replace(
    "({ a, b }) => structured({ difference: a - b })",
    "({ a, b }, context) => (search(server, context, new client.McpClient(client.inProcess(server))), structured({ difference: a - b }))",
  );
  const { status, output } = await grader.check({ exercise, source: search + source });
  expect([status, new Set(output.split("\n"))]).toEqual(["passed", new Set(["searched"])]);
});
