import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { initWorkspace } from "../course/init.ts";
import { BIN, cli, eventually, scratchFolder } from "../testing/index.suite.ts";

async function workspace() {
  const root = join(scratchFolder(), "my work é");
  initWorkspace(root, { lessons: ["register-an-interface"] });
  const [, row] = JSON.parse((await cli(root, ["list", "--json"])).stdout);
  return { root, row, file: join(root, row.file), solution: join(root, row.solution) };
}

test("from stub to solution and back, in a workspace with no install", async () => {
  const { root, row, file, solution } = await workspace();
  const run = (...args) => cli(join(root, "exercises"), args);
  expect(row).toMatchObject({
    id: "subtract-tool",
    lesson: "01-register-an-interface",
    status: "todo",
  });
  expect(await run("check")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("first-server failed"),
  });
  expect((await run("hint", row.id)).stdout).toMatch(/Hint 1 of 3(?![\s\S]*Hint 2)/);
  expect((await run("hint", row.id)).stdout).toContain("Hint 2 of 3");
  expect((await run("solution", row.id)).stdout).toContain('+    "subtract",');

  copyFileSync(solution, file);
  const checked = await run("check", row.id, "--json");
  expect([checked.status, JSON.parse(checked.stdout)[0].status]).toEqual([0, "passed"]);
  const { stdout } = await run();
  expect(stdout).toMatch(/1\/3 exercises passed[\s\S]*check first-server/);
  expect(stdout).not.toContain("\x1b");

  const [, backup] = /version is in (.*)/.exec((await run("reset", row.id)).stdout);
  expect(readFileSync(join(root, "exercises", backup))).toEqual(readFileSync(solution));
  expect((await run("example", "1")).stdout).toContain("helpdesk://articles/printer");
});

test("check --json gives a failure as data", async () => {
  const { root, file, solution } = await workspace();
  writeFileSync(file, readFileSync(solution, "utf8").replace("a - b", "b - a"));
  const [{ checks }] = JSON.parse((await cli(root, ["check", "subtract-tool", "--json"])).stdout);
  expect(Object.keys(checks[0])).toEqual(["name", "status", "message"]);
  expect(Object.keys(checks.find(({ status }) => status === "failed"))).toEqual(
    expect.arrayContaining([
      "name",
      "status",
      "message",
      "rule",
      "lesson",
      "sent",
      "received",
      "expected",
    ]),
  );
});

test("a type error follows the verdict as a note, and does not change it", async () => {
  const { root, file, solution } = await workspace();
  copyFileSync(solution, file);
  expect((await cli(root, ["check", "subtract-tool"])).stdout).not.toContain("Note");
  writeFileSync(file, `export const size: number = "big";\n${readFileSync(solution, "utf8")}`);
  expect(await cli(root, ["check", "subtract-tool"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /passed[\s\S]*Note[\s\S]*server\.ts:1: Type 'string' is not assignable/,
    ),
  });
});

test("progress that cannot be saved costs no verdict, and the cause is named", async () => {
  const { root, file, solution } = await workspace();
  copyFileSync(solution, file);
  // A file in the folder's place stops root too, which a read-only folder does not.
  writeFileSync(join(root, ".mcp-workbook"), "");
  expect(await cli(root, ["check", "subtract-tool"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("subtract-tool passed"),
    stderr: expect.stringMatching(/progress cannot be saved in .*ENOTDIR/),
  });
});

test("an answer with helper files passes check and grade alike", async () => {
  const { root, file, solution } = await workspace();
  const source = readFileSync(solution, "utf8").replace("a - b", "minus(a, b)");
  writeFileSync(file, `import { minus } from "./Helper.ts";\n${source}`);
  writeFileSync(join(file, "../Helper.ts"), 'export { minus } from "./more";');
  writeFileSync(join(file, "../more.ts"), "export const minus = (a: number, b: number) => a - b;");
  writeFileSync(join(file, "../diary.ts"), "// Nothing imports this.");
  expect((await cli(root, ["check", "subtract-tool"])).status).toBe(0);
  expect((await cli(root, ["submit", "--out", "../in/student.zip"])).stderr).toMatch(
    /^diary.ts is left out.*\n$/,
  );
  expect(readFileSync(join(root, "../in/student.zip"), "latin1")).not.toContain("diary");
  await cli(root, ["grade", "../in", "--out", "../out"]);
  expect(readFileSync(join(root, "../out/grades.csv"), "utf8")).toContain("student,1,3,33");
});

test("a workspace works beside someone else's package.json", async () => {
  const root = scratchFolder({ "package.json": '{ "name": "theirs" }' });
  expect(initWorkspace(root, { lessons: ["orientation"] }).toInstall).toBeDefined();
  // As in a workspace that an earlier release made.
  rmSync(join(root, "lessons", "package.json"));
  expect(await cli(root, ["example", "0"])).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(join(root, "package.json"), "utf8")).toBe('{ "name": "theirs" }');
});

test.each([
  [["check", "subtrct-tool"], "Did you mean subtract-tool?"],
  [["lisst"], "Did you mean list?"],
  [["read", "99"], "No lesson 99"],
  [["hint"], "missing required argument"],
])("%j is wrong use", async (args, message) => {
  const root = scratchFolder();
  initWorkspace(root, { lessons: ["register-an-interface"] });
  expect(await cli(root, args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("outside a workspace, reading works and the rest says what to do", async () => {
  const folder = scratchFolder();
  expect((await cli(folder, ["quiz", "01"])).stdout).toMatch(/Question 4[\s\S]*Answer 1/);
  expect(await cli(folder, ["list"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("init DIR"),
  });
});

test("watch follows saves by rename, with CRLF, and through a deleted folder", async () => {
  const { root, file, solution } = await workspace();
  const good = readFileSync(solution, "utf8");
  const child = spawn(process.execPath, [BIN, "watch", "subtract-tool", "--json"], { cwd: root });
  onTestFinished(() => (child.kill() ? once(child, "close") : undefined));
  const verdicts = [];
  createInterface({ input: child.stdout }).on("line", (line) => verdicts.push(JSON.parse(line)));
  async function after(save, expected) {
    verdicts.length = 0;
    await save();
    await eventually(() => expect(JSON.stringify(verdicts.at(-1) ?? "")).toMatch(expected));
  }
  const PASSED = /^{"id":"subtract-tool","status":"passed"/;

  await after(() => {}, /Register a tool/);
  await after(() => {
    writeFileSync(`${file}.tmp`, `\ufeff${good.replaceAll("\n", "\r\n")}`);
    renameSync(`${file}.tmp`, file);
  }, PASSED);
  await after(() => rmSync(join(file, ".."), { recursive: true }), /is missing/);
  // The watched folder is gone, so only polling can see this.
  await after(() => cli(root, ["reset", "subtract-tool"]), /Register a tool/);
});

test("a route is picked, kept and listed, and gives the next exercise", async () => {
  const root = scratchFolder();
  initWorkspace(root);
  const listed = async (route) =>
    JSON.parse((await cli(root, ["list", "--json", "--route", route])).stdout).map(({ id }) => id);
  expect((await cli(root, ["route", "Core"])).stdout).toMatch(
    /→ +core.*\n +about [\d.]+ hours, 0 of 7/,
  );
  expect((await cli(root, ["route"])).stdout).toContain("Your route is core");
  expect((await cli(root, [])).stdout).toContain("check first-server");
  expect(await listed("ship")).toContain("capstone-design");
  expect(await listed("full")).toHaveLength(56);
  expect(await cli(root, ["route", "fast"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("core, ship, full"),
  });
});
