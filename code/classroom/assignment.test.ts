import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { expect, test } from "vitest";
import { generatedExerciseFiles } from "../authoring/generate.ts";
import { exerciseStarter } from "../authoring/starters.ts";
import { run as init } from "../cli/commands/init.ts";
import { readAssignmentFile } from "../course/assignment-file.ts";
import { findExercise } from "../course/find.ts";
import { initWorkspace } from "../course/init.ts";
import { loadOwnContent } from "../course/own-content.ts";
import { readQuiz } from "../course/quiz.ts";
import { versionsOf } from "../course/regions.ts";
import { selectionOf } from "../course/selection.ts";
import { Workspace } from "../course/workspace.ts";
import { cli, scratchFolder } from "../testing/index.suite.ts";
import { stopsOf } from "../tutor/stops.ts";
import {
  ANSWER,
  course,
  exercise,
  folderOf,
  grade,
  handIn,
  RIGHT,
  STUB,
  WRONG,
} from "./classroom.suite.ts";
import { Marker } from "./marker.ts";

const textsIn = (root) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [
      join(parentPath, name),
      readFileSync(join(parentPath, name), "utf8"),
    ]);

test("partial credit is for the checks that the stub fails", async () => {
  const { rows } = await grade(
    { [`in/a/${ANSWER}`]: WRONG, [`in/b/${ANSWER}`]: `${STUB}\nexport const touched = 1;` },
    { terms: "\ufeffpartialCredit: Yes\r\nexercises:\r\n  01-Subtract-Tool: 2,5\r\n" },
  );
  expect(rows.map(({ points, maxPoints }) => [points, maxPoints])).toEqual([
    [2, 2.5],
    [0, 2.5],
  ]);
});

test.each([
  ["the stub's own passes", 3, 0],
  ["one fix", 4, 0.5],
  ["less than the stub has", 1, 0],
])(
  "of five checks, of which the stub passes three, %s earns its share",
  async (_what, passes, share) => {
    const counts = { [STUB]: 3, [WRONG]: passes };
    const marker = new Marker({
      check: async ({ source }) => ({
        status: source in counts ? "failed" : "passed",
        checks: [0, 1, 2, 3, 4].map((at) => ({
          status: at < (counts[source] ?? 5) ? "passed" : "failed",
        })),
      }),
    });
    expect(await marker.share({ exercise, source: WRONG })).toBe(share);
  },
);

test("an exercise that this machine cannot check is skipped, handed in or not", async () => {
  const checks = [{ name: "x", status: "skipped", message: "Install it" }];
  const marker = new Marker({ check: async () => ({ status: "skipped", checks }) });
  for (const answer of [{ exercise, source: RIGHT }, undefined])
    expect(await marker.outcome(exercise, answer)).toMatchObject({
      status: "skipped",
      message: expect.stringContaining("Install it"),
    });
});

test.each([
  ["due: 2027-02-30", "due has to be a date"],
  ["due: 1/2/2027", "due has to be a date"],
  ["partial: true", '"partial" is not known'],
  ["exercises:\n  subtract-tool: -1", "has to be a number"],
  ["exercises: [subtract-tool]", "NAME: VALUE"],
  ["version: 2", "newer"],
])("an assignment with %j is refused", (text, cause) => {
  expect(() => readAssignmentFile(scratchFolder({ "assignment.yaml": text }))).toThrow(cause);
});

test("a second init adds exercises to the assignment's file, and keeps the teacher's edits", () => {
  const root = scratchFolder();
  initWorkspace(root, selectionOf(course, undefined, ["subtract-tool", "first-server"]));
  writeFileSync(
    join(root, "assignment.yaml"),
    "# Mine\ndue: 2027-02-01 10:00 +01:00\nexercises:\n  subtract-tool: 5\n",
  );
  initWorkspace(root, selectionOf(course, undefined, ["message-kinds"]));
  initWorkspace(root);
  const { points, due } = readAssignmentFile(root);
  expect([[...points], due.toISOString()]).toEqual([
    [
      ["subtract-tool", 5],
      ["message-kinds", 1],
    ],
    "2027-02-01T09:00:59.000Z",
  ]);
  expect(readFileSync(join(root, "assignment.yaml"), "utf8")).toContain("# Mine");
  expect(new Workspace(root).course.exercises.map(({ id }) => id)).toEqual([
    "message-kinds",
    "first-server",
    "subtract-tool",
  ]);
});

test("overrides and comments survive grading again", async () => {
  const { root, columns } = await grade({
    "in/a.zip": await handIn(WRONG, { id: "007" }),
    "in/b.zip": "damaged",
    [`in/c/${ANSWER}`]: WRONG,
    "in/c/final.zip": await handIn(RIGHT),
  });
  expect(columns("points")).toEqual([[0], [null], [null]]);
  const overrides = `students:
  007: { comment: "=Close.", exercises: { subtract-tool: 3 } }
  B: { points: 2 }
  c: { use: final.zip }
  nobody: { points: 1 }
`;
  writeFileSync(join(root, "out", "overrides.yaml"), overrides);
  await grade(root);
  const again = await grade(root);
  expect(again.columns("points", "problem")).toEqual([
    [3, undefined],
    [2, undefined],
    [4, undefined],
  ]);
  expect(again.stdout).toContain('"nobody" names nobody');
  expect(again.read("feedback/a_007.txt")).toMatch(/3 of 4 points[\s\S]*=Close/);
  expect(again.read("grades.csv")).toContain(`"'=Close."`);
  expect(again.read("overrides.yaml")).toBe(overrides);
});

test("--no-solutions leaves no answer in the folder or in its copy of the package", async () => {
  const root = scratchFolder();
  expect((await cli(root, ["init", "set", "--no-solutions"])).status).toBe(0);
  const set = join(root, "set");
  const [packed] = readdirSync(join(set, "vendor"));
  extract({ file: join(set, "vendor", packed), cwd: root, sync: true });
  const texts = textsIn(root).map(([path, text]) => [path, text.replace(/\s+/g, " ")]);

  const reasons = course.lessons
    .flatMap(readQuiz)
    .map(({ options }) => options.find(({ correct }) => correct).why);
  const written = course.exercises
    .filter(({ hunt }) => !hunt)
    .map((each) => {
      const { solution, writtenLines } = versionsOf(each);
      const lines = solution.split("\n");
      return lines.slice(writtenLines[0] - 1, writtenLines.at(-1)).join("\n");
    });
  const secrets = [...reasons, ...written].map((text) => text.trim().replace(/\s+/g, " "));
  expect(
    secrets.flatMap((secret) =>
      texts.filter(([, text]) => text.includes(secret)).map(([path]) => `${path}: ${secret}`),
    ),
  ).toEqual([]);
  expect(texts.filter(([path]) => /[/\\](solutions[/\\]|answers\.yaml)/.test(path))).toEqual([]);

  writeFileSync(join(set, ANSWER), "// mine");
  await cli(set, ["reset", "subtract-tool"]);
  expect(readFileSync(join(set, ANSWER), "utf8")).toBe(STUB);
  expect((await cli(set, ["hint", "subtract-tool"])).stdout).toContain("Hint 1");
  expect(await cli(set, ["solution", "subtract-tool"])).toMatchObject({ status: 2, stdout: "" });
  initWorkspace(set);
  expect(
    readFileSync(join(set, "lessons", exercise.lesson.folder, "quiz.yaml"), "utf8"),
  ).not.toContain("correct:");
});

test("a folder that has had the solutions cannot be made one without them", () => {
  const root = scratchFolder();
  initWorkspace(root, { lessons: [] });
  expect(() => initWorkspace(root, { solutions: false })).toThrow("Use a new folder");
});

test("a teacher's own lesson and exercise, with a check that only the grader runs", async () => {
  const root = scratchFolder();
  const authored = await cli(root, [
    "author",
    "mine",
    "--lesson",
    "50-our-api",
    "--exercise",
    "50-greet",
  ]);
  expect([authored.status, authored.stdout]).toEqual([
    0,
    expect.stringContaining("✓ greet: rejects"),
  ]);
  cpSync(folderOf(exerciseStarter("01-more")), join(root, "mine"), { recursive: true });
  const more = findExercise(loadOwnContent(join(root, "mine")), "more");
  for (const [path, text] of generatedExerciseFiles(more)) writeFileSync(path, text);
  initWorkspace(join(root, "set"), {
    ...selectionOf(course, undefined, ["subtract-tool"]),
    content: join(root, "mine"),
    solutions: false,
  });
  expect(
    textsIn(join(root, "set")).filter(([, text]) =>
      /another name|<solution>|correct: true/.test(text),
    ),
  ).toEqual([]);

  const { solution } = versionsOf({
    file: "server.ts",
    solutionDir: join(root, "mine/solutions/50-greet"),
  });
  const student = join(scratchFolder(), "student");
  cpSync(join(root, "set"), student, { recursive: true });
  writeFileSync(
    join(student, "exercises/50-greet/server.ts"),
    solution.replace(/\$\{name}/, "world"),
  );
  writeFileSync(join(student, "exercises/01-more/server.ts"), solution);
  expect((await cli(student, ["check", "greet", "--json"])).status).toBe(0);
  expect((await cli(student, ["read", "50"])).stdout).toContain("The first idea");
  expect(stopsOf(new Workspace(student)).flatMap((stop) => stop.exercise?.id ?? [])).toEqual([
    "subtract-tool",
    "more",
    "greet",
  ]);
  await cli(student, ["submit", "--out", join(root, "in", "one.zip")]);

  const { rows, read } = await grade(root, { terms: null, assignment: "set" });
  expect(rows[0].exercises.map(({ points }) => points)).toEqual([0, 1, 0]);
  expect(read("feedback/one.txt")).toContain("greets another name (the teacher's own check)");
  expect(
    [read("feedback/one.txt"), read("report.html")].map((text) => text.includes("Hello, class")),
  ).toEqual([false, true]);

  expect((await grade(root, { terms: null })).stdout).toContain("were not graded: more, greet");
  renameSync(join(root, "mine"), join(root, "moved"));
  expect((await grade(root, { terms: null, assignment: "set" })).stderr).toContain(
    'Correct the line "content"',
  );
});

test("an own exercise that would be left out, or that has a stock id, is an error", async () => {
  const initWith = (folder) => {
    const files = ["README.md", "check.test.ts"].map((name) => [
      `mine/exercises/${folder}/${name}`,
      "",
    ]);
    const root = folderOf({
      ...Object.fromEntries(files),
      [`mine/exercises/${folder}/exercise.json`]: '{"file":"a.ts","order":1}',
    });
    return init(join(root, "set"), { content: join(root, "mine") });
  };
  await expect(initWith("77-alone")).rejects.toThrow("starts with its lesson's number");
  await expect(initWith("02-subtract-tool")).rejects.toThrow("has the same id as 01-subtract-tool");
});
