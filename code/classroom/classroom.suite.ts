import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { vi } from "vitest";
import { ZipFile } from "yazl";
import { Checker } from "../checker/checker.ts";
import { run as runGrade } from "../cli/commands/grade.ts";
import { loadCourse } from "../course/course.ts";
import { findExercise } from "../course/find.ts";
import { versionsOf } from "../course/regions.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { cli, scratchFolder } from "../testing/index.suite.ts";

export const course = loadCourse();
export const exercise = findExercise(course, "subtract-tool");
export const { stub: STUB, solution: SOLUTION } = versionsOf(exercise);
export const ANSWER = "exercises/01-subtract-tool/server.ts";
export const RIGHT = SOLUTION.replace("a - b", "-b + a");
export const WRONG = SOLUTION.replace("a - b", "b - a");

export async function zipOf(files, options) {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), path, options);
  zip.end();
  return buffer(zip.outputStream);
}

/** What `submit` writes. */
export function handIn(answer, student, madeAt) {
  return zipOf({
    [ANSWER]: answer,
    "mcp-workbook.json": JSON.stringify({
      version: 1,
      lessons: [exercise.lesson.id],
      madeAt,
      written: {},
    }),
    ...(student && {
      ".mcp-workbook/progress/student.me.json": JSON.stringify({ version: 1, value: student }),
    }),
  });
}

export function folderOf(files) {
  const root = scratchFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(join(root, path, ".."), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

const verdicts = new Map();
const { check } = Checker.prototype;

/** The real checks, but an answer that an earlier test has handed in is not run again. */
async function checkOnce(answer, checkPath) {
  const { exercise, source, helpers = {} } = answer;
  const key = JSON.stringify([exercise.dir, checkPath, source, helpers]);
  if (!verdicts.has(key)) verdicts.set(key, await check.call(this, answer, checkPath));
  return structuredClone(verdicts.get(key));
}

async function gradeInProcess(root, { assignment, roster, column }) {
  const inRoot = (path) => path && join(root, path);
  const options = {
    out: inRoot("out"),
    assignment: inRoot(assignment),
    roster: inRoot(roster),
    column,
  };
  const lines = [];
  const spies = [
    vi.spyOn(console, "log").mockImplementation((line) => lines.push(line)),
    vi.spyOn(Checker.prototype, "check").mockImplementation(checkOnce),
  ];
  try {
    await runGrade(inRoot("in"), options);
    return { status: 0, stdout: lines.join("\n"), stderr: "" };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { status: 2, stdout: lines.join("\n"), stderr: error.message };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

export function gradeByCli(root, options) {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
  return cli(root, ["grade", "in", "--out", "out", ...flags]);
}

/** Runs `grade in --out out` among these files. `terms` is the assignment's file. */
export async function grade(
  files,
  { terms = "exercises:\n  subtract-tool: 4\n", by = gradeInProcess, ...options } = {},
) {
  const root = typeof files === "string" ? files : folderOf(files);
  if (terms) {
    mkdirSync(join(root, "set"), { recursive: true });
    writeFileSync(join(root, "set", "assignment.yaml"), terms);
  }
  const run = await by(root, { ...(terms && { assignment: "set" }), ...options });
  const read = (name) => readFileSync(join(root, "out", name), "utf8");
  const rows = run.status === 0 ? JSON.parse(read("grades.json")) : [];
  const columns = (...names) => rows.map((row) => names.map((name) => row[name]));
  return { ...run, root, read, rows, columns };
}
