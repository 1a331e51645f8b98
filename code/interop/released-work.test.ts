// What users stored with release 0.1. The quick tests of this are in code/released.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { Checker } from "../checker/checker.ts";
import { proofsOf } from "../checker/proofs.ts";
import { loadCourse } from "../course/course.ts";
import { findExercise } from "../course/find.ts";
import { initWorkspace } from "../course/init.ts";
import { versionsOf } from "../course/regions.ts";
import { byId, FIXTURES, filesUnder, recorded, unpacked } from "../released/fixtures.suite.ts";
import { releasedTicketsSuite } from "../released/tickets.suite.ts";
import { RedisStore } from "../servers/helpdesk/redis-store.ts";
import { BIN, cli, scratchFolder } from "../testing/index.suite.ts";
import { startRedis } from "./programs.ts";

describe.concurrent("a right answer stays right", () => {
  const course = loadCourse();
  const checker = new Checker();
  afterAll(() => checker.close());

  for (const { id, name, source } of recorded("answers", "answers.json")) {
    const exercise = findExercise(course, id);
    const right = proofsOf(exercise).filter(({ claim }) => claim.startsWith("accepts"));
    // `npm test` runs these already.
    const proved = [versionsOf(exercise).solution, ...right.map((proof) => proof.source)];
    if (proved.includes(source)) continue;

    test(`${id}: ${name}`, async ({ expect }) => {
      const { status, checks } = await checker.check({ exercise, source });
      expect(checks.filter((check) => check.status !== "passed")).toEqual([]);
      expect(status).toBe("passed");
    });
  }
});

describe.each([
  ["course", "hand-in", []],
  ["course", "hand-in", ["--assignment", "workspace"]],
  ["assignment", "hand-in", []],
  ["assignment", "hand-in", ["--assignment", "workspace"]],
  ["assignment", "hand-in", ["--lessons", "0-2"]],
  ["assignment", "workspace", []],
])("for the %s, a %s with the options %j", (archive, kind, options) => {
  test("gets the same grades, on the exercises that it was set", async () => {
    const root = unpacked(archive);
    mkdirSync(join(root, "in"));
    // The teacher has brought their own copy up to date.
    if (options.includes("--assignment")) initWorkspace(join(root, "workspace"));
    if (kind === "workspace") renameSync(join(root, "workspace"), join(root, "in", "student"));
    else copyFileSync(join(FIXTURES, `${archive}-hand-in.zip`), join(root, "in", "student.zip"));
    expect(await cli(root, ["grade", "in", "--out", "out", ...options])).toMatchObject({
      status: 0,
    });

    const [then, now] = [root, join(root, "out")].map((folder) => {
      const read = (name) => readFileSync(join(folder, name), "utf8");
      const [{ student, exercises, selfReported }] = JSON.parse(read("grades.json"));
      const marks = byId(exercises.map(({ id, status }) => ({ id, status })));
      const rows = parse(read("grades.csv"), { bom: true, columns: true });
      return { student, marks, selfReported, rows };
    });
    // Today's solutions may have other text than the ones that this student copied.
    delete then.rows[0]["same as solution"];
    expect(now.marks).toEqual(then.marks);
    expect(now).toMatchObject(then);
  });
});

test("a scaffold with an edited handler runs as it is, and after it is built again", async () => {
  const root = unpacked("designs");
  const before = filesUnder(root);
  const design = "room-booking/design.yaml";
  const args = { site: "north", start: "09:00", minutes: 30 };
  const call = ["call", "tools/call", JSON.stringify({ name: "find_rooms", arguments: args })];
  async function findsRoom() {
    const server = [process.execPath, BIN, "design", "serve", design];
    const { stdout, stderr } = await cli(root, [...call, "--json", "--", ...server]);
    expect(stdout, stderr).not.toBe("");
    expect(JSON.parse(stdout).structuredContent).toEqual({ rooms: [{ roomId: "attic" }] });
  }
  await findsRoom();
  expect(filesUnder(root)).toEqual(before);
  expect(await cli(root, ["design", "build", design])).toMatchObject({ status: 0 });
  await findsRoom();
});

describe("in Redis", () => {
  async function open() {
    const redis = await startRedis(scratchFolder());
    onTestFinished(() => redis.stop());
    for (const words of recorded("tickets", "redis-commands.json"))
      execFileSync("redis-cli", ["-p", `${redis.port}`, ...words]);
    return RedisStore.open(redis.url);
  }
  releasedTicketsSuite(open, recorded("tickets", "in-redis.json"));
});
