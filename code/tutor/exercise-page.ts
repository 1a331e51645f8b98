import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Checker } from "../checker/checker.ts";
import type { Verdict } from "../checker/verdict.ts";
import { watchExercises } from "../checker/watch.ts";
import { type Exercise, readHints, readPage } from "../course/course.ts";
import { isServer, workbookCommand } from "../course/launch.ts";
import { portablePath } from "../course/paths.ts";
import { askYesOrNo, readKey } from "../terminal/prompts.ts";
import { color } from "../terminal/style.ts";
import { cachingRenderer } from "./caching-renderer.ts";
import { renderHints } from "./hints-view.ts";
import type { Page, PageContext } from "./page.ts";
import { renderSolution, SPOILER_QUESTION } from "./solution-view.ts";
import { renderTypeErrors, typeErrorLine, verdictDetails, verdictLine } from "./verdict-view.ts";

export function exercisePage(
  exercise: Exercise,
  { workspace, screen }: PageContext,
  checker: Checker,
): Page {
  const task = readPage(exercise);
  const render = cachingRenderer();
  let verdict: Verdict | undefined;
  let extra: (() => string) | undefined;
  let typeErrors: string[] = [];
  let checking = true;

  const watch = watchExercises(checker, workspace, [exercise], {
    onStart() {
      checking = true;
      screen.draw();
    },
    onVerdict(latest) {
      // The first verdict does not scroll the page, because the learner is still reading the task.
      const jumpTo = verdict && "verdict";
      [verdict, typeErrors, checking] = [latest, [], false];
      screen.draw(jumpTo);
    },
    onTypeErrors(errors) {
      typeErrors = errors;
      screen.draw();
    },
  });
  watch.checkNow(exercise);

  function showExtra(renderExtra: () => string): void {
    extra = renderExtra;
    screen.draw("extra");
  }

  function hint(): void {
    workspace.revealHint(exercise);
    const total = readHints(exercise).length;
    // The newest hint comes first, so that it is the one on screen.
    showExtra(() => renderHints(workspace.hintsShown(exercise), total).reverse().join("\n\n"));
  }

  async function solution(): Promise<void> {
    if (workspace.statusOf(exercise) !== "passed") {
      if (!(await screen.suspend(() => askYesOrNo(SPOILER_QUESTION)))) return;
      workspace.progress.set("solutionSeen", exercise.id, true);
    }
    showExtra(() => renderSolution(workspace, exercise));
  }

  async function runServer(): Promise<void> {
    const [node, ...args] = workbookCommand("call", "--exercise", exercise.id);
    await screen.suspend(async () => {
      console.log(`\n${color.bold("Your server")}, from ${shownPath()}`);
      const [status] = await once(spawn(node, args, { stdio: "inherit" }), "close");
      if (status !== 1) return;
      // The tutor's screen would hide the error, so the learner gets time to read it.
      console.log("\nPress Enter to go back.");
      await readKey(["return", "escape"]);
    });
  }

  function shownPath(): string {
    return portablePath(process.cwd(), workspace.answerPath(exercise));
  }

  function verdictStatus(): string {
    if (checking || !verdict) return color.dim("Checking…");
    const tryIt = isServer(exercise) ? "r to run it, " : "";
    const next = verdict.status === "passed" ? `. Press ${tryIt}n or → to go on.` : "";
    const note = typeErrors.length > 0 ? `\n${color.yellow(typeErrorLine(typeErrors))}` : "";
    return verdictLine(verdict) + next + note;
  }

  return {
    status() {
      return `Edit and save ${color.bold(shownPath())}\n${verdictStatus()}`;
    },
    sections() {
      return {
        task: render(task),
        verdict: verdict && verdictDetails(verdict),
        types: typeErrors.length > 0 ? renderTypeErrors(typeErrors) : undefined,
        extra: extra?.(),
      };
    },
    actions: {
      h: { label: "hint", run: hint },
      ...(workspace.showsSolution(exercise) && { s: { label: "solution", run: solution } }),
      ...(isServer(exercise) && { r: { label: "run", run: runServer } }),
      c: { label: "check", run: () => watch.checkNow(exercise) },
      t: { label: "task", run: () => screen.draw("task") },
    },
    leave: () => watch.stop(),
  };
}
