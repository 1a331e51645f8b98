import { setTimeout as sleep } from "node:timers/promises";
import type { Exercise } from "../../course/course.ts";
import {
  median,
  memoryOf,
  prints,
  row,
  runTime,
  sideBySide,
  start,
  stop,
  times,
} from "./measure.ts";
import { save, saveToVerdict, vitestWatchTime } from "./saving.ts";
import { solvedWorkspace, VITEST, WORKBOOK } from "./workspace.ts";

const PASSED = /passed: \d+ of/;

/** The real tutor, in the pseudo-terminal that util-linux's `script` gives it. */
function inTerminal(command: string[]): string[] {
  return [
    "script",
    "-qefc",
    `stty cols 80 rows 30; exec ${command.map((part) => `'${part}'`).join(" ")}`,
    "/dev/null",
  ];
}

export async function saves(): Promise<void> {
  const workspace = solvedWorkspace();
  const pairs: { id: string; tutor: number; vitest: number }[] = [];
  for (const exercise of workspace.course.exercises) {
    workspace.progress.set("position", "tutor", `exercise ${exercise.id}`);
    pairs.push({
      id: exercise.id,
      tutor: await saveToVerdict(workspace, exercise, inTerminal(WORKBOOK), PASSED),
      vitest: await vitestWatchTime(workspace, exercise),
    });
  }
  pairs.sort((a, b) => a.vitest / a.tutor - b.vitest / b.tutor);
  const ms = {
    tutor: median(pairs.map(({ tutor }) => tutor)),
    vitest: median(pairs.map(({ vitest }) => vitest)),
  };
  const least = pairs.slice(0, 3).map(({ id, tutor, vitest }) => `${id} ${times(vitest / tutor)}`);
  row(
    `Save to verdict, median of ${pairs.length} exercises`,
    ms,
    "ms",
    `${times(median(pairs.map(({ tutor, vitest }) => vitest / tutor)))} as fast (target: 8x). Least: ${least.join(", ")}`,
  );
  const { tutor = 0, vitest = 0 } = pairs.find(({ id }) => id === "mrtr-confirmation") ?? {};
  row(
    "Save to verdict, mrtr-confirmation",
    { tutor, vitest },
    "ms",
    `${times(vitest / tutor)} as fast (target: 8x)`,
  );
}

export async function memory(): Promise<void> {
  const workspace = solvedWorkspace();
  const exercise = workspace.course.exercises.find(({ id }) => id === "draft-handle") as Exercise;
  const child = start([...WORKBOOK, "watch", exercise.id], workspace.root);
  await prints(child, PASSED);
  const sizes: Record<string, number> = {};
  for (let count = 1; count <= 500; count++) {
    await Promise.all([prints(child, PASSED), save(workspace, exercise)]);
    if (count % 100 === 0) sizes[`after ${count}:`] = memoryOf(child.pid, "VmRSS");
  }
  row("Memory of the save-and-check loop", sizes, "MB");
  await stop(child);
}

export async function commands(): Promise<void> {
  const { root } = solvedWorkspace();
  const run =
    (...args: string[]) =>
    () =>
      runTime([...WORKBOOK, ...args], root);
  const firstScreen = (command: string[], pattern: RegExp) => async () => {
    const began = performance.now();
    const child = start(inTerminal(command), root);
    await prints(child, pattern);
    const elapsed = performance.now() - began;
    child.stdin?.write("q");
    await sleep(50);
    await stop(child);
    return elapsed;
  };
  const { baseline, ...ms } = await sideBySide(15, {
    baseline: () => runTime([process.execPath, "-e", "0"]),
    "first screen": firstScreen(WORKBOOK, /quit/),
    list: run("list"),
    hint: run("hint", "subtract-tool"),
    read: run("read", "12"),
  });
  row(
    "Start-up",
    { "node -e 0": baseline, ...ms },
    "ms",
    `${Object.values(ms)
      .map((each) => times(each / baseline))
      .join(", ")} its time (target: 2.5x)`,
  );

  const design = "outputs/room-booking/design.yaml";
  const others = await sideBySide(3, {
    solution: run("solution", "subtract-tool"),
    demo: run("demo"),
    "design check": run("design", "check", design),
    "design build": run("design", "build", design),
    "probe on stdio": run("probe", "--", ...WORKBOOK, "serve", "--stdio"),
    connect: run("connect", "first-server"),
    "call on an exercise": run("call", "tools/list", "--exercise", "first-server"),
    example: run("example", "4"),
    wire: run("wire"),
    submit: run("submit"),
    load: run("load", "hand-in.zip"),
    site: run("site", "--out", "site"),
    init: run("init", "."),
  });
  row("Other commands", others, "ms");
}

export async function checkOne(): Promise<void> {
  const { root, course } = solvedWorkspace();
  for (const { id, folder } of course.exercises.filter(({ core }) => core)) {
    const ms = await sideBySide(5, {
      check: () => runTime([...WORKBOOK, "check", id], root),
      "check --json": () => runTime([...WORKBOOK, "check", id, "--json"], root),
      "vitest run": () => runTime([...VITEST, "run", `exercises/${folder}/`], root),
    });
    const ratios = [ms.check, ms["check --json"]].map((own) => times(ms["vitest run"] / own));
    row(`A cold check of ${id}`, ms, "ms", `${ratios.join(" and ")} as fast (target: 3x)`);
  }
}

export async function checkAll(): Promise<void> {
  const { root } = solvedWorkspace();
  const ms = await sideBySide(3, {
    "check --all": () => runTime([...WORKBOOK, "check", "--all"], root),
    "vitest run": () => runTime([...VITEST, "run", "exercises/"], root),
  });
  row(
    "The solved course",
    ms,
    "ms",
    `${times(ms["vitest run"] / ms["check --all"])} as fast (target: 3x)`,
  );
}
