// Programs and commands that follow the manual of release 0.1. The quick tests are in code/released.
import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { outputSections } from "../authoring/blocks.ts";
import { Checker } from "../checker/checker.ts";
import { loadCourse } from "../course/course.ts";
import { typescriptCommand } from "../course/example/run.ts";
import { findExercise } from "../course/find.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { byId, FIXTURES, packedFiles, recorded, unpacked } from "../released/fixtures.suite.ts";
import { newFolder, removeFolder } from "../system/folders.ts";
import { cli, scratchFolder } from "../testing/index.suite.ts";

const SOLUTIONS = recorded("answers", "answers.json").filter(({ name }) => name === "the solution");

const oldWorkspace = () => join(unpacked("course"), "workspace");

test.each(Object.entries(recorded("course", "examples.json")))(
  "the example of %s prints the same",
  async (lesson, printed) => {
    const { status, stdout, stderr } = await cli(oldWorkspace(), ["example", lesson.slice(0, 2)]);
    expect(status, stderr).toBe(0);
    expect(outputSections(stdout)).toEqual(outputSections(printed));
  },
);

function node(args, cwd) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    encoding: "utf8",
    timeout: 120_000,
  });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

test("a program that uses the library as its manual says prints the same", () => {
  const [, ...args] = typescriptCommand(join(FIXTURES, "library.js"));
  expect(node(args)).toBe(packedFiles("interface").get("library.txt"));
});

test("examples, stubs, solutions and a scaffold still type-check, and the scaffold's tests pass", () => {
  const root = oldWorkspace();
  const rows = byId(recorded("course", "list.json"));
  for (const { id, source } of SOLUTIONS)
    writeFileSync(join(root, rows[id].file.replace(/[^/]+$/, "solved-$&")), source);
  renameSync(unpacked("designs"), join(root, "outputs"));
  const installed = (name) => join(PACKAGE_ROOT, "node_modules", name);
  mkdirSync(join(root, "node_modules"));
  symlinkSync(PACKAGE_ROOT, join(root, "node_modules", "mcp-workbook"));
  for (const name of ["@types", "jose", "vitest"])
    symlinkSync(installed(name), join(root, "node_modules", name));

  expect(node([installed(".bin/tsc"), "--listFiles"], root)).toContain("solved-server.ts");
  expect(node([installed(".bin/vitest"), "run", "outputs"], root)).toContain("1 passed");
});

/** Each place in a JSON value with its type, such as ".findings[].rule: string". */
function shapeOf(value, place = "") {
  if (Array.isArray(value)) return value.flatMap((item) => shapeOf(item, `${place}[]`));
  if (value === null || typeof value !== "object") return [`${place}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => shapeOf(item, `${place}.${key}`));
}

/** What a program may rely on in each command's JSON. Messages are for people, and may change. */
const RELIED_ON = {
  call: (result) => result,
  check: (verdicts) => verdicts.map(({ id, status }) => ({ id, status })),
  design: ({ passed, findings }) => ({
    passed,
    findings: findings.map(({ line, criterion }) => ({ line, criterion })),
  }),
  list: (rows) => byId(rows.map(({ id, lesson, status, file }) => ({ id, lesson, status, file }))),
  probe: ({ era, health, findings = [] }) => ({
    era,
    health,
    failed: findings.filter(({ status }) => status === "failed"),
    // The changelog has the upgrade step for AUTH-1.
    levels: byId(
      findings
        .filter(({ rule }) => rule !== "AUTH-1")
        .map(({ rule, level }) => ({ id: rule, level })),
    ),
  }),
};

test.each(recorded("interface", "runs.json").map((run) => [run.line, run]))(
  "%s",
  async (line, { place, status, json }) => {
    const args = line.split(" ");
    const now = await cli(place === "clone" ? PACKAGE_ROOT : oldWorkspace(), args);
    expect(now.status, now.stdout + now.stderr).toBe(status);
    if (!json) return expect(now.stdout + now.stderr).not.toBe("");

    const printed = JSON.parse(now.stdout);
    expect(shapeOf(printed)).toEqual(expect.arrayContaining([...new Set(shapeOf(json))]));
    expect(RELIED_ON[args[0]](printed)).toMatchObject(RELIED_ON[args[0]](json));
  },
);

// The release's own checks follow its docs/authoring.md, so they stand for a teacher's.
describe.concurrent("old checks pass their solution, after the changelog's upgrade step", () => {
  const course = loadCourse();
  const files = packedFiles("course");
  const folder = newFolder();
  const checker = new Checker();
  afterAll(async () => {
    await checker.close();
    removeFolder(folder);
  });

  for (const { id, source } of SOLUTIONS) {
    test(id, async ({ expect }) => {
      // Today's exercise.json has the `needs`, and the `withholds` that replace `vi.mock`.
      const exercise = findExercise(course, id);
      const written = files.get(`workspace/exercises/${exercise.folder}/check.test.ts`);
      const upgraded = written.replace(/^vi\.mock\((.*\);$|[\s\S]*?^\}?\);$)/m, "");
      const withholds = upgraded === written ? undefined : exercise.withholds;
      const path = join(folder, `${id}.test.ts`);
      writeFileSync(path, upgraded);
      const verdict = await checker.check({ exercise: { ...exercise, withholds }, source }, path);
      expect(verdict.checks.filter(({ status }) => status !== "passed")).toEqual([]);
      expect(verdict.status).toBe("passed");
    });
  }
});

test("a teacher's lesson and exercise are proved and assigned, after the upgrade steps", async () => {
  const root = unpacked("teacher");
  expect((await cli(root, ["author", "."])).stderr).toMatch(/18-our-api .* Rename it/);

  for (const path of ["lessons/18-our-api", "exercises/18-our-tool", "solutions/18-our-tool"])
    renameSync(join(root, path), join(root, path.replace("18", "50")));
  const quiz = join(root, "lessons/50-our-api/quiz.yaml");
  const questions = parse(readFileSync(quiz, "utf8"));
  writeFileSync(quiz, stringify(questions.map((each, index) => ({ id: `q${index}`, ...each }))));
  expect((await cli(root, ["author", "."])).stdout).toMatch(
    /the solution passes[\s\S]*Faults: 0\./,
  );

  const assignment = scratchFolder();
  await cli(root, ["init", assignment, "--lessons", "50", "--content", "."]);
  const [{ file, solution }] = JSON.parse((await cli(assignment, ["list", "--json"])).stdout);
  copyFileSync(join(assignment, solution), join(assignment, file));
  const { stdout } = await cli(assignment, ["check", "our-tool", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject([{ id: "our-tool", status: "passed" }]);
});
