import { existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "tar";
import { expect, onTestFinished, test, vi } from "vitest";
import yauzl from "yauzl";
import { initWorkspace } from "../course/init.ts";
import { versionsOf } from "../course/regions.ts";
import { Workspace } from "../course/workspace.ts";
import { cli, scratchFolder } from "../testing/index.suite.ts";
import {
  ANSWER,
  exercise,
  folderOf,
  grade,
  handIn,
  RIGHT,
  SOLUTION,
  STUB,
  WRONG,
  zipOf,
} from "./classroom.suite.ts";
import { openZip } from "./download/archive.ts";

const tarOf = (files) => create({ cwd: folderOf(files), gzip: true }, ["."]).concat();
const manifest = (lessons) => JSON.stringify({ version: 1, lessons, written: {} });

test("from submit to a gradebook, whatever was done to checks and progress", async () => {
  const root = folderOf({
    [`in/Download/علی/work/${ANSWER}`]: `\ufeff${SOLUTION.replaceAll("\n", "\r\n")}// ok`,
    [`in/Download/=cheat/${ANSWER}`]: WRONG,
    "in/Download/=cheat/exercises/01-subtract-tool/check.test.ts":
      'import { test } from "vitest"; test("ok", () => {});',
    "in/Download/=cheat/.mcp-workbook/progress/exercise.subtract-tool.json":
      '{"version":1,"value":"passed"}',
    [`in/Download/student 1/${ANSWER}`]: WRONG,
    [`in/Download/crash/${ANSWER}`]: "process.exit(0)",
    [`in/Download/skip/${ANSWER}`]: `import { skip } from "mcp-workbook/harness"; export const createServer = () => skip("please");`,
    "in/Download/damaged.zip": "PK\x03\x04",
    "in/__MACOSX/Download/._crash": "",
    "out/grades.csv": "the teacher's notes",
  });
  const work = scratchFolder({ ".env": "SECRET=1" });
  initWorkspace(work, { lessons: [exercise.lesson.id] });
  writeFileSync(join(work, ANSWER), RIGHT);
  new Workspace(work).revealHint(exercise);
  const archive = join(root, "in", "Download", "student 1.zip");
  writeFileSync(join(work, ANSWER, "..", "server-final.ts"), RIGHT);
  expect((await cli(work, ["submit", "--id", "007"])).stderr).toContain(
    "server-final.ts is left out",
  );
  expect((await cli(work, ["submit", "--out", archive])).stdout).toContain("handed in as 007");
  const { files, close } = await openZip(archive);
  close();
  expect(files.map(({ path }) => path.join("/"))).toEqual([
    "exercises/01-first-server/server.ts",
    ANSWER,
    "exercises/01-resource-and-prompt/server.ts",
    ".mcp-workbook/progress/hints.subtract-tool.json",
    ".mcp-workbook/progress/student.me.json",
    "mcp-workbook.json",
  ]);

  const { rows, read } = await grade(root);
  expect(
    rows.map(({ student, id, points, exercises: [{ note }], selfReported }) => [
      student,
      id,
      points,
      note,
      selfReported.hints,
    ]),
  ).toEqual([
    ["=cheat", null, 0, undefined, 0],
    ["crash", null, 0, undefined, 0],
    ["damaged", null, null, "not scored", 0],
    ["skip", null, 0, undefined, 0],
    ["student 1", null, 0, undefined, 0],
    ["student 1 (2)", "007", 4, undefined, 1],
    ["علی", null, 4, "same as the published solution", 0],
  ]);
  expect(read("earlier-1/grades.csv")).toBe("the teacher's notes");
  expect(read("grades.csv")).toContain("\r\ndamaged,,,,not scored,");
  expect(readdirSync(join(root, "out", "feedback"))).toHaveLength(7);
  expect(read("feedback/crash.txt")).toContain("process.exit");
  expect(read("report.html")).toMatch(
    /damaged or unsafe archive[\s\S]*2 of 6<\/td><td>subtract-tool<\/td><td>returns a minus b.*Return data for programs/,
  );
});

test("right work is found in every shape, and what cannot be placed gets no score", async () => {
  const { rows } = await grade(
    {
      [`in/a zip in the starter/${ANSWER}`]: STUB,
      "in/a zip in the starter/hand-in.zip": await handIn(RIGHT),
      [`in/b folder in the starter/${ANSWER}`]: STUB,
      [`in/b folder in the starter/solutions/${ANSWER}`]: RIGHT,
      "in/c.tar.gz": await tarOf({ [`work/${ANSWER}`]: RIGHT }),
      "in/d.zip": await zipOf({ "07-Subtract-Tool/Server.ts": RIGHT }),
      "in/e/subtract-tool (1).ts": RIGHT,
      "in/f/server.ts": RIGHT,
      [`in/g/${ANSWER}`]: Buffer.from(`\ufeff${RIGHT}`, "utf16le"),
      [`in/h/${ANSWER}`]: WRONG,
      "in/h/hand-in.zip": await handIn(RIGHT),
      [`in/i clone/${ANSWER}`]: STUB,
      "in/i clone/code/main.ts": "",
      "in/i clone/solutions/01-subtract-tool/server.ts": SOLUTION,
      "in/j/exercises/01-subtract-tool/server copy.ts": RIGHT,
      "in/k/exercises/00-message-kinds/kinds.ts": "",
      [`in/l/${ANSWER}`]: WRONG,
      "in/l/final.rar": "",
      "in/notes.pdf": "",
    },
    { terms: "exercises:\n  subtract-tool: 4\n  first-server: 0\n" },
  );
  expect(rows.map(({ points, problem, source }) => problem ?? [points, source])).toEqual([
    [4, "a zip in the starter/hand-in.zip"],
    [4, "b folder in the starter/solutions"],
    [4, "c.tar.gz/work"],
    [4, "d.zip"],
    [4, "e/subtract-tool (1).ts"],
    expect.stringMatching(/several exercises, such as first-server, subtract-tool/),
    expect.stringMatching(/UTF-16. Save it as UTF-8/),
    expect.stringMatching(/h\/hand-in.zip earns 4, and h earns 0/),
    [0, "i clone"],
    expect.stringMatching(/renamed/),
    expect.stringMatching(/another assignment/),
    expect.stringMatching(/final.rar is not a zip/),
  ]);
  expect(rows.filter(({ problem, points }) => problem && points !== null)).toEqual([]);
  expect(rows[8].notes.join()).toContain("No exercise was started");
});

test("work under another name gets no score, and a helper raises no doubt", async () => {
  const { rows } = await grade(
    {
      [`in/a/${ANSWER}`]: STUB,
      "in/a/exercises/01-subtract-tool/server-final.ts": RIGHT,
      "in/b/subtract-tool.ts": RIGHT,
      "in/b/first.ts": "",
      "in/c/subtract-tool.ts": `import "./more.ts";\n${RIGHT}`,
      "in/c/more.ts": "",
      "in/c/vitest.config.ts": "",
    },
    { terms: "exercises:\n  subtract-tool: 4\n  first-server: 1\n" },
  );
  expect(rows.map(({ points, problem }) => problem ?? points)).toEqual([
    expect.stringMatching(/server-final.ts is beside it/),
    expect.stringMatching(/first.ts names no exercise/),
    4,
  ]);
});

test("a misnamed file beside a whole workspace gets a note", async () => {
  const { columns } = await grade({
    [`in/a/work/${ANSWER}`]: WRONG,
    "in/a/work/vitest.config.ts": "",
    "in/a/final.ts": RIGHT,
    [`in/b/${ANSWER}`]: WRONG,
    "in/b/notes.txt": "",
  });
  expect(columns("points", "notes")).toEqual([
    [0, [expect.stringContaining("a/final.ts names no exercise, so it was not graded")]],
    [0, []],
  ]);
});

test("each archive is opened once, and a loose file is placed by the assignment that the others name", async () => {
  const open = vi.spyOn(yauzl, "open");
  onTestFinished(() => open.mockRestore());
  const set = { version: 1, lessons: [exercise.lesson.id], exercises: [exercise.id], written: {} };
  const { columns } = await grade(
    {
      "in/a.zip": await zipOf({ [ANSWER]: WRONG, "mcp-workbook.json": JSON.stringify(set) }),
      "in/b/server.ts": RIGHT,
    },
    { terms: null },
  );
  expect(columns("points")).toEqual([[0], [1]]);
  expect(open).toHaveBeenCalledOnce();
});

test("a bad archive costs only its student, and is never unpacked", async () => {
  const replaced = (bytes, from, to) =>
    Buffer.from(bytes.toString("latin1").replaceAll(from, to), "latin1");
  const large = await zipOf({ [ANSWER]: Buffer.alloc(20_000_000) });
  const liar = Buffer.from(large);
  liar.writeUInt32LE(100, liar.lastIndexOf("PK\x01\x02") + 24);
  const root = folderOf({
    "in/cut.tgz": (await tarOf({ [ANSWER]: RIGHT })).subarray(0, 300),
    "in/empty/notes.txt": "",
    "in/flipped.zip": replaced(
      await zipOf({ [ANSWER]: "right" }, { compress: false }),
      "right",
      "wrong",
    ),
    "in/large.zip": large,
    "in/liar.zip": liar,
    "in/other.rar": "",
    "in/slip.zip": replaced(await zipOf({ "AA/escaped": "" }), "AA/", "../"),
    [`in/sound/${ANSWER}`]: RIGHT,
    "in/thief/exercises/.keep": "",
  });
  symlinkSync(
    join(root, "in/sound", ANSWER, ".."),
    join(root, "in/thief", ANSWER, ".."),
    "junction",
  );
  const expected = [
    "damaged",
    "is empty",
    "checksum",
    "over the limit",
    "too many bytes",
    "not a zip",
    "leads out",
    "4 points",
    "is empty",
  ];
  expect(
    (await grade(root)).rows.map(({ problem, points }) => problem ?? `${points} points`),
  ).toEqual(expected.map((text) => expect.stringContaining(text)));
  expect(existsSync(join(root, "escaped"))).toBe(false);
});

test("hand-ins from different assignments stop the run, which asks", async () => {
  const files = ["a", "b", "c"].flatMap((name) => [
    [`in/${name}/${ANSWER}`, RIGHT],
    [`in/${name}/mcp-workbook.json`, manifest([name === "a" ? "orientation" : exercise.lesson.id])],
  ]);
  const { status, stderr } = await grade(Object.fromEntries(files), { terms: null });
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/lessons 0: a\n.*lessons 1: b, c\n.*--assignment/),
  ]);
});

test("a hand-in of the first release is graded on what it was set, and each answer runs once", async () => {
  const all = exercise.lesson.exercises;
  const zipWith = (exercises) =>
    zipOf({
      ...Object.fromEntries(
        exercises.map((each) => [
          `exercises/${each.folder}/${each.file}`,
          versionsOf(each).solution,
        ]),
      ),
      "mcp-workbook.json": manifest([exercise.lesson.id]),
    });
  const { columns, stdout } = await grade(
    {
      "in/new.zip": await zipWith(all),
      "in/old.zip": await zipWith(all.filter(({ since }) => !since)),
      "in/other/exercises/01-my-own/server.ts": "",
    },
    { terms: null },
  );
  expect(columns("points", "maxPoints")).toEqual([
    [3, 3],
    [2, 2],
    [null, 2],
  ]);
  expect(stdout).toMatch(
    /not known, and were not graded: my-own[\s\S]*earlier release.*old[\s\S]*answers checked: 3\./,
  );
});

test("a folder of one student, and one bare file, are a class of one", async () => {
  const files = { "in/only/clone/Exercises/07-Subtract-Tool/Server.ts": RIGHT };
  expect((await grade(files)).columns("student", "points")).toEqual([["only", 4]]);
  expect((await grade({ "in/only/server.ts": RIGHT })).columns("student", "points")).toEqual([
    ["only", 4],
  ]);
});
