import { writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { exerciseStarter } from "../authoring/starters.ts";
import { RunnerProcess } from "../checker/node/runner-process.ts";
import { initWorkspace } from "../course/init.ts";
import { CONTENT_FOLDER } from "../course/manifest.ts";
import { inFixedOrder, readQuiz } from "../course/quiz.ts";
import { versionsOf } from "../course/regions.ts";
import { Workspace } from "../course/workspace.ts";
import { eventually, scratchFolder, spyOn } from "../testing/index.suite.ts";
import { DOWN, ENTER, fakeTerminal } from "../testing/terminal.suite.ts";
import { runQuiz } from "./quiz.ts";
import { stopsOf } from "./stops.ts";
import { Tutor } from "./tutor.ts";

/** Opens the tutor at the first stop that fits, or at the welcome. */
async function tutorAt(fits, { workspace = new Workspace(scratchFolder()), ...size } = {}) {
  const stop = fits && stopsOf(workspace).find(fits);
  if (stop) workspace.position = stop.key;
  const terminal = fakeTerminal(size);
  const running = new Tutor(workspace).run();
  const quit = () => terminal.press("q").then(() => running);
  // A test that fails can leave a prompt open.
  onTestFinished(() => terminal.press("escape").then(quit));
  await terminal.shows("[q] quit");
  return { ...terminal, workspace, stop, quit };
}

const has = (wanted) => (stop) => stop.parts?.some(({ kind }) => kind === wanted);

test("a learner takes a route, steps on and back, and quits with the terminal as it was", async () => {
  const { press, quit, workspace, stdin, written } = await tutorAt();
  await press("1", /· 1\/\d+ .* 0\/\d+ core exercises/);
  await press("n", /· 2\/\d+/);
  expect([workspace.route, workspace.position]).toEqual(["core", stopsOf(workspace)[2].key]);
  await press("\x1b[D", /· 1\/\d+/);
  await press("p", "Welcome to mcp-workbook");
  expect(workspace.position).toBe(stopsOf(workspace)[1].key);

  expect(stdin.isRaw).toBe(true);
  await quit();
  expect([stdin.isRaw, written().endsWith("\x1b[?25h\x1b[?1049l")]).toEqual([false, true]);
});

test("a page scrolls under its header, and fits the window again after a resize", async () => {
  const { press, lines, resize } = await tutorAt((stop) => stop.opensLesson, { rows: 14 });
  const top = lines();
  await press("j", "─ ↑");
  expect([lines()[0], lines()[3]]).toEqual([top[0], top[4]]);
  await press("\x1b[F", "─ ↑");
  expect([top.join(), lines().join()].map((all) => all.includes("more lines"))).toEqual([
    true,
    false,
  ]);

  resize({ columns: 40, rows: 30 });
  expect([lines().length, Math.max(...lines().map(({ length }) => length))]).toEqual([30, 40]);
});

test("only the first answer to a question counts", async () => {
  const { press, workspace, stop } = await tutorAt(has("question"), { rows: 200 });
  const [{ id, options }] = readQuiz(stop.lesson);
  const keyOf = (isRight) =>
    `${inFixedOrder(options).findIndex(({ correct = false }) => correct === isRight) + 1}`;
  await press(keyOf(false), "Not quite.");
  await press(keyOf(true), "Not quite.");
  expect(workspace.progress.get("answer", `${stop.lesson.id}--${id}`).right).toBe(false);
});

test("the menu reaches a page's own action, and the list goes to a step by its name", async () => {
  const { press, workspace } = await tutorAt(has("details"), { rows: 200 });
  await press(ENTER, /What next\?.* details \(d\)/);
  await press(ENTER, "▾");

  await press("l", "Go to");
  await press("state-handles remember", /remember (?!.*Welcome).*What to remember/);
  await press(ENTER, "[q] quit");
  expect(workspace.position).toBe("step state-handles what-to-remember 1");
});

test("a save that mends an endless loop gets its verdict, and the loop gets none", async () => {
  const root = scratchFolder();
  initWorkspace(root, { lessons: ["register-an-interface"] });
  const workspace = new Workspace(root);
  const exercise = workspace.course.exercises.find(({ id }) => id === "subtract-tool");
  writeFileSync(workspace.answerPath(exercise), "for (;;) {}");
  const runs = spyOn(RunnerProcess.prototype, "run");
  const { shows, written } = await tutorAt((stop) => stop.exercise === exercise, { workspace });
  await eventually(() => expect(runs).toHaveBeenCalled());

  // A run is interrupted only when it is 1.5 seconds old, so the clock is put forward.
  const now = performance.now.bind(performance);
  spyOn(performance, "now").mockImplementation(() => now() + 1500);
  writeFileSync(workspace.answerPath(exercise), versionsOf(exercise).solution);
  await shows(/subtract-tool passed: .* Press r to run it/);
  expect([workspace.statusOf(exercise), written().includes("failed")]).toEqual(["passed", false]);
});

test("hints are counted, and a solution is shown and recorded only after a yes", async () => {
  const files = Object.entries(exerciseStarter("01-greet"));
  const content = files.map(([name, text]) => [`${CONTENT_FOLDER}/${name}`, text]);
  const workspace = new Workspace(scratchFolder(Object.fromEntries(content)));
  const isGreet = ({ key }) => key === "exercise greet";
  const { press, shows, written } = await tutorAt(isGreet, { workspace, rows: 200 });
  await shows("server.ts is missing");
  await press("h", "Hint 1 of 1");

  const isShown = () => [
    written().includes("${name}"),
    workspace.progress.get("solutionSeen", "greet"),
  ];
  await press("s", "Show the solution anyway?");
  await press(ENTER, "[q] quit");
  expect(isShown()).toEqual([false, undefined]);
  await press("s", "Show the solution anyway?");
  await press(DOWN + ENTER, "to the solution (+)");
  expect(isShown()).toEqual([true, true]);
});

test("a quiz explains each answer and keeps the score, and Escape leaves it", async () => {
  const workspace = new Workspace(scratchFolder());
  const [lesson] = workspace.course.lessons;
  const quiz = readQuiz(lesson);
  // With equal ranks the shuffle keeps the order, so Enter picks the first option in the file.
  spyOn(Math, "random").mockReturnValue(0);
  const { press, shows } = fakeTerminal();
  const running = runQuiz(lesson, workspace.progress);
  for (const [index, { options }] of quiz.entries()) {
    await shows(new RegExp(`Question ${index + 1} of .* Your answer`));
    const moves = options.findIndex(({ correct = false }) => correct === index > 0);
    await press(
      DOWN.repeat(moves) + ENTER,
      index > 0 ? /Right\..*to go on/ : /Not quite\..*to go on/,
    );
    if (index < quiz.length - 1) await press(ENTER);
  }
  await shows(`You got ${quiz.length - 1} of ${quiz.length} right.`);
  await press("escape");
  await running;
  expect(workspace.progress.get("quiz", lesson.id)).toEqual({
    right: quiz.length - 1,
    total: quiz.length,
  });
});
