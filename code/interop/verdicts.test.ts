import { execFile, spawn } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { Checker } from "../checker/checker.ts";
import { loadCourse } from "../course/course.ts";
import { readKnownAnswers } from "../course/known-answers.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { versionsOf } from "../course/regions.ts";
import { cli, eventually, scratchFolder } from "../testing/index.suite.ts";
import { solvedWorkspace, VITEST } from "./bench/workspace.ts";

const node = (cwd, ...args) =>
  promisify(execFile)(process.execPath, args, { cwd, maxBuffer: 1e8 }).catch((failure) => failure);

const ANSWERS = {
  solutions: (exercise) => versionsOf(exercise).solution,
  stubs: (exercise) => versionsOf(exercise).stub,
  "wrong answers": (exercise) => readKnownAnswers(exercise).wrong[0].source,
};

test.each(Object.keys(ANSWERS))(
  "the runner and plain vitest agree on each check of the %s",
  async (kind) => {
    const workspace = solvedWorkspace();
    const { root, course } = workspace;
    for (const exercise of course.exercises)
      writeFileSync(workspace.answerPath(exercise), ANSWERS[kind](exercise));
    const statuses = (checks) =>
      checks.map(({ name, title = name, status }) => `${status}: ${title}`);

    const verdicts = JSON.parse((await cli(root, ["check", "--all", "--json"])).stdout);
    await node(root, VITEST[1], "run", "exercises/", "--reporter=json", "--outputFile=report.json");
    const { testResults } = JSON.parse(readFileSync(join(root, "report.json"), "utf8"));
    const plain = testResults.map(({ name, assertionResults }) => [
      basename(dirname(name)).slice(3),
      statuses(assertionResults),
    ]);
    expect(Object.fromEntries(verdicts.map(({ id, checks }) => [id, statuses(checks)]))).toEqual(
      Object.fromEntries(plain),
    );
    expect(new Set(verdicts.map(({ status }) => status))).toEqual(
      new Set([kind === "solutions" ? "passed" : "failed"]),
    );
  },
);

test.each(["C# course", "100% done", "why? é"])(
  "a clone works in a folder named %s",
  async (name) => {
    const clone = join(scratchFolder(), name);
    const isWanted = (path) => !/[/\\](\.git|\.cache|\.mcp-workbook|interop)$/.test(path);
    cpSync(PACKAGE_ROOT, clone, { recursive: true, verbatimSymlinks: true, filter: isWanted });
    const workbook = (...args) => node(clone, "code/cli/bin.js", ...args);
    for (const { file, solution } of JSON.parse((await workbook("list", "--json")).stdout)) {
      cpSync(join(clone, solution), join(clone, file));
    }
    expect((await workbook("check", "--all")).stdout).toContain("56 passed, 0 failed");
    expect((await workbook("example", "4")).stdout).toContain("Mcp-Method");

    const design = join(clone, "outputs/room-booking/design.yaml");
    const command = (await workbook("design", "build", design)).stdout.trim().split("\n").at(-1);
    const bin = scratchFolder();
    symlinkSync(join(clone, "code/cli/bin.js"), join(bin, "mcp-workbook"));
    const env = { ...process.env, PATH: `${bin}:${process.env.PATH}` };
    const pasted = await promisify(execFile)("sh", ["-c", command], { env });
    expect(pasted.stdout).toContain("0 MUST and 0 SHOULD failed");
  },
);

test("launch.json's command stops at a breakpoint in the answer, and waits there", async () => {
  const workspace = solvedWorkspace();
  const [exercise] = workspace.course.exercises.filter(({ id }) => id === "subtract-tool");
  const source = versionsOf(exercise).solution.replace(
    "{ difference: a - b }",
    "{ difference: stopOnce(a - b) }",
  );
  const stopOnce =
    "let stops = 1;\nfunction stopOnce(value) { if (stops-- > 0) debugger; return value; }";
  writeFileSync(workspace.answerPath(exercise), `${source}${stopOnce}`);
  const [{ args }] = JSON.parse(
    readFileSync(join(workspace.root, ".vscode/launch.json")),
  ).configurations;
  const filled = args.map((arg) =>
    arg.replace("${relativeFileDirname}", `exercises/${exercise.folder}`),
  );
  // An editor attaches to vitest's worker by itself. These flags stand in for that.
  const attach = ["--inspect-brk=127.0.0.1:0", "--no-file-parallelism"];
  const vitest = spawn(process.execPath, [VITEST[1], ...filled, ...attach], {
    cwd: workspace.root,
  });
  onTestFinished(() => vitest.kill());
  let printed = "";
  for (const stream of [vitest.stdout, vitest.stderr])
    stream.on("data", (text) => (printed += text));

  const socket = new WebSocket(await eventually(() => /ws:\S+/.exec(printed)[0]));
  onTestFinished(() => socket.close());
  const send = (method) => socket.send(JSON.stringify({ id: 1, method }));
  const stops = [];
  socket.onopen = () => ["Debugger.enable", "Runtime.runIfWaitingForDebugger"].forEach(send);
  socket.onmessage = ({ data }) => {
    const { method, params } = JSON.parse(data);
    if (method !== "Debugger.paused") return;
    stops.push(params.callFrames[0].functionName);
    // The stop in the answer lasts longer than a check may take.
    if (stops.at(-1) === "stopOnce") setTimeout(send, 6000, "Debugger.resume");
    else send("Debugger.resume");
  };
  await eventually(() => expect(printed).toMatch(/\d+ passed/));
  expect([stops.at(-1), printed.includes("failed")]).toEqual(["stopOnce", false]);
});

test.each([
  ["for (;;) {}", "endless loop"],
  ["const all = []; for (;;) all.push(Buffer.alloc(5e7, 1))", "out of memory"],
  ["const all = []; for (;;) all.push(new Array(1e6).fill(0.5))", "out of memory"],
])("at the real limits, %s is stopped", async (source, cause) => {
  const own = new Checker();
  const { checks } = await own.check({ exercise: loadCourse().exercises[0], source });
  await own.close();
  expect(checks[0].message).toContain(cause);
});
