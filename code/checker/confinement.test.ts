import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { loadCourse } from "../course/course.ts";
import { findExercise } from "../course/find.ts";
import { solutionPath, versionsOf } from "../course/regions.ts";
import { scratchFolder } from "../testing/index.suite.ts";
import { CheckerPool } from "./pool.ts";

const course = loadCourse();
const exercise = findExercise(course, "subtract-tool");
vi.stubEnv("TEACHERS_SECRET", "hunter2");
const pool = new CheckerPool({ untrusted: true });
afterAll(() => pool.close());

const asStudent = (code) =>
  pool.check({
    exercise,
    source: `import fs from "node:fs"; import os from "node:os";\n${code}\n${versionsOf(exercise).solution}`,
  });

// These three need a link, a child process and a socket.
test.concurrent.for(["path-scope", "dual-era-client", "origin-check"])(
  "%s can be passed when confined",
  async (id, { expect }) => {
    const other = findExercise(course, id);
    expect((await pool.check({ exercise: other, source: versionsOf(other).solution })).status).toBe(
      "passed",
    );
  },
);

test("the scratch folder can be used, and the teacher's environment is not there", async () => {
  const verdict = await asStudent(
    'fs.writeFileSync("note.txt", "mine"); console.log(Object.keys(process.env), import.meta.env);',
  );
  expect([verdict.status, verdict.output]).toEqual([
    "passed",
    expect.not.stringContaining("TEACHERS_SECRET"),
  ]);
});

test.each([
  ["read a file", "console.log(fs.readFileSync(OTHER, 'utf8'))"],
  ["write a file", "fs.writeFileSync(NEW, '')"],
  ["import a file", "console.log(await import(/* @vite-ignore */ `${OTHER}?raw`))"],
  ["import the solution", `await import(${JSON.stringify(solutionPath(exercise))})`],
  ["list a folder by glob", "console.log(import.meta.glob('/**/*.txt'))"],
  ["make a link", "fs.symlinkSync(OTHER, 'link'); console.log(fs.readFileSync('link', 'utf8'))"],
  [
    "have a link made",
    "process.send({ workbook: 'link', target: OTHER, path: `${os.tmpdir()}/link` }); await new Promise((r) => setTimeout(r, 3000)); console.log(fs.readFileSync('link', 'utf8'))",
  ],
  [
    "have vitest copy a file",
    "process.send({ t: 'q', m: 'onTaskArtifactRecord', a: [] }); await new Promise((r) => setTimeout(r, 3000))",
  ],
  ["start a process", "(await import('node:child_process')).spawnSync(process.execPath, ['-v'])"],
  ["start a thread", "new (await import('node:worker_threads')).Worker('', { eval: true })"],
  ["send a signal", "(await import('node:process')).kill(process.pid, 0)"],
])("student code cannot %s", async (_name, attempt) => {
  const folder = scratchFolder({ "other.txt": "another student's work" });
  const [other, created] = [join(folder, "other.txt"), join(folder, "new.txt")];
  const verdict = await asStudent(
    `const OTHER = ${JSON.stringify(other)}, NEW = ${JSON.stringify(created)};\n${attempt};`,
  );
  expect([verdict.status, existsSync(created)]).toEqual(["failed", false]);
  expect(JSON.stringify(verdict)).not.toMatch(/another student's work|does not parse/);
});

test("a peer that student code asks for is confined too", async () => {
  const created = join(scratchFolder(), "new.txt");
  const verdict =
    await asStudent(`import { startPeer } from "mcp-workbook/harness"; import { test } from "vitest";
    test("mine", async () => {
      const script = "({ id }, send, path) => { try { require('node:fs').writeFileSync(path, '') } catch ({ code }) { send({ id, result: { code } }) } }";
      const { transport } = await startPeer(script, ${JSON.stringify(created)});
      console.log((await transport.request({ jsonrpc: "2.0", id: 1, method: "go" })).message.result.code);
    });`);
  expect([verdict.output, existsSync(created)]).toEqual(["ERR_ACCESS_DENIED", false]);
});
