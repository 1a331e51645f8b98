import { copyFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FORGERIES, outside } from "../checker/forgeries.suite.ts";
import { loadCourse } from "../course/course.ts";
import { findExercise } from "../course/find.ts";
import { versionsOf } from "../course/regions.ts";
import { scratchFolder } from "../testing/index.suite.ts";
import { installedFrom } from "./installed.suite.ts";
import { run } from "./npm.ts";
import { Terminal } from "./terminal.ts";

/** Each forged answer is one student's hand-in. */
async function gradeForgeries(root, workbook) {
  const { solution } = JSON.parse(await workbook("list", "--json")).find(
    ({ id }) => id === "subtract-tool",
  );
  const { forge, traces } = await outside(join(root, solution));
  const course = loadCourse();
  const files = FORGERIES.map(([, trick, , id = "subtract-tool"], student) => {
    const exercise = findExercise(course, id);
    return [
      `${student}/exercises/${exercise.folder}/${exercise.file}`,
      forge(trick, versionsOf(exercise).stub),
    ];
  });
  const out = scratchFolder();
  await workbook("grade", scratchFolder(Object.fromEntries(files)), "--out", out);
  const grades = JSON.parse(readFileSync(join(out, "grades.json"), "utf8"));
  for (const [student, [name, , cause, id = "subtract-tool"]] of FORGERIES.entries()) {
    const { exercises } = grades.find((grade) => grade.student === `${student}`);
    const { status, message } = exercises.find((mark) => mark.id === id);
    expect(status, name).toBe("failed");
    expect(message, name).toMatch(cause);
  }
  expect(traces()).toEqual([]);
}

test.each(["tarball", "git URL"])("installed from a %s, it does its main job", async (route) => {
  const home = await installedFrom(route);
  const bin = join(home, "node_modules", ".bin", "mcp-workbook");
  const root = join(home, "my course");
  const workbook = (...args) => run(root, bin, ...args);
  await run(home, bin, "init", root);

  expect(await workbook("demo")).toMatch(/^Discovered demo-server/);
  expect(await workbook("example", "04")).toContain("Mcp-Method");
  for (const { file, solution } of JSON.parse(await workbook("list", "--json")))
    copyFileSync(join(root, solution), join(root, file));
  expect(await workbook("check", "--all")).toContain("56 passed, 0 failed, 0 skipped");
  expect(await workbook("call", "tools/list", "--exercise", "draft-handle")).toContain(
    "inputSchema",
  );
  await workbook("design", "build", "outputs/room-booking/design.yaml");
  expect(
    await workbook("probe", "--", bin, "design", "serve", "outputs/room-booking/design.yaml"),
  ).toContain("0 MUST and 0 SHOULD failed");
  await workbook("submit", "--out", "../hand-ins/student.zip");
  await workbook("grade", "../hand-ins", "--out", "../results");
  expect(await run(home, "cat", "results/grades.csv")).toContain("student,56,56,100");

  if (route === "tarball") await gradeForgeries(root, workbook);

  const terminal = new Terminal(root);
  onTestFinished(() => terminal.close());
  terminal.type(`'${bin}'`);
  await terminal.shows("Welcome");
  terminal.press("l");
  await terminal.shows("Go to");
  terminal.press("-l", "exercise message-kinds");
  await terminal.shows(/❯.*exercise message-kinds/);
  terminal.press("Enter");
  await terminal.shows("message-kinds passed");

  // As a student gets it: somewhere else, with nothing installed around it.
  const moved = join(scratchFolder(), "assignment");
  renameSync(root, moved);
  await run(moved, "npm", "install");
  expect(
    await run(moved, "npx", "vitest", "run", "exercises/01", "exercises/04", "outputs"),
  ).toMatch(/Test Files +7 passed/);
  expect(await run(moved, "npm", "start", "-s", "--", "check", "subtract-tool")).toContain(
    "passed",
  );
  if (route === "tarball")
    expect(await run(moved, "npm", "start", "-s", "--", "site", "--out", "../site")).toContain(
      "Wrote",
    );
  await run(moved, "npx", "tsc");
  expect(await run(join(moved, "outputs", "room-booking"), "npx", "vitest", "run")).toContain(
    "1 passed",
  );
  writeFileSync(
    join(moved, "typo.ts"),
    `import { McpServer, text } from "mcp-workbook/server";
    new McpServer({ name: "a", version: "1" }).tool("t", { inputSchema: { type: "object", properties: { n: { type: "integer" } }, required: ["n"] } }, ({ n }) => text(n));`,
  );
  await expect(run(moved, "npx", "tsc")).rejects.toThrow(
    "'number' is not assignable to parameter of type 'string'",
  );
});
