import { diffLines } from "diff";
import { RUN_LIMITS } from "../../checker/limits.ts";
import { tidyOutput } from "../../checker/output.ts";
import type { Job } from "../../checker/runner/job.ts";
import { failure, type Verdict, verdictOf } from "../../checker/verdict.ts";
import type { ExerciseData, SolutionData } from "../data.ts";
import { say } from "../wording.ts";
import { Checks } from "./checks.ts";
import { all, button, byId, fetched, fill, h, pageData } from "./dom.ts";
import { savedEditor } from "./editor.ts";
import { showProgress } from "./progress-view.ts";
import { serverPanel } from "./server-panel.ts";
import { filesIn, inThisTab, progress, write } from "./storage.ts";
import { showVerdict } from "./verdict-view.ts";

const exercise = pageData<ExerciseData>();
const { id, job, launcher } = exercise;
const folder = `exercises/${id}`;
/** Holds the code while it is checked. If it is still there after a reload, that code ended the page. */
const RUNNING = `mcp-workbook running ${id}`;
const checks = new Checks(job);
const editor = savedEditor({
  path: `${folder}/${job.file}`,
  original: job.answer[job.file] ?? "",
  actions: [exercise.solution && button(say.exercise.solution, showSolution)],
  onPause: check,
});
const panel = launcher === undefined ? undefined : serverPanel(launcher, currentJob);

export async function start(): Promise<void> {
  fill(byId("editor"), editor.element);
  write("place", `${folder}/`);
  for (const [index, hint] of all<HTMLDetailsElement>(".hint").entries()) {
    hint.ontoggle = () =>
      progress.set("hints", id, Math.max(index + 1, progress.get("hints", id) ?? 0));
  }
  if (inThisTab((storage) => storage.getItem(RUNNING)) === editor.text())
    fill(byId("status"), say.exercise.crashed);
  else await check();
  import("./typing.ts").then(async ({ typeSupport }) => editor.add(await typeSupport()));
}

function currentJob(): Job {
  return { ...job, answer: { ...filesIn(folder), [job.file]: editor.text() } };
}

function clearRunning(): void {
  inThisTab((storage) => storage.removeItem(RUNNING));
}

async function check(): Promise<void> {
  fill(byId("status"), say.exercise.checking).dataset.status = "checking";
  performance.mark("check");
  inThisTab((storage) => storage.setItem(RUNNING, editor.text()));
  // Not before this, or leaving a page that did not run the code would forget the crash.
  addEventListener("pagehide", clearRunning);
  const verdict = await verdictNow().catch((error) => {
    // A script could not be fetched. The next change tries again.
    console.warn(error);
    clearRunning();
    fill(byId("status"), say.notLoaded).dataset.status = "failed";
  });
  if (!verdict) return;
  showVerdict(verdict, exercise, editor);
  performance.measure("verdict", "check");
  clearRunning();
  progress.set("exercise", id, verdict.status === "failed" ? "todo" : verdict.status);
  showProgress();
  checks.prepare();
  panel?.restart();
}

/** Undefined if a newer check has taken this one's place. */
async function verdictNow(): Promise<Verdict | undefined> {
  if (new Blob([editor.text()]).size > RUN_LIMITS.answerBytes) {
    checks.cancel();
    return failure(id, say.exercise.finishes, say.exercise.tooLarge);
  }
  const report = await checks.run(currentJob());
  if (!report) return undefined;
  const { value = [], stopped, output } = report;
  return stopped
    ? failure(id, say.exercise.finishes, stopped, tidyOutput(output))
    : verdictOf(id, value, tidyOutput(output));
}

async function showSolution(): Promise<void> {
  if (progress.get("exercise", id) !== "passed") {
    if (!confirm(say.exercise.spoiler)) return;
    progress.set("solutionSeen", id, true);
  }
  const { source, reasons }: SolutionData = await (await fetched(exercise.solution ?? "")).json();
  const changes = diffLines(editor.text(), source, { timeout: 2000 }) ?? [
    { value: source, added: true, removed: false },
  ];
  const lines = changes.map(({ value, added, removed }) => {
    const marked = value.replace(
      /.*\n|.+/g,
      (line) => `${added ? "+" : removed ? "-" : " "} ${line}`,
    );
    return h(added ? "ins" : removed ? "del" : "span", {}, marked);
  });
  const difference =
    source === editor.text()
      ? h("p", {}, say.exercise.same)
      : h("pre", { className: "diff" }, lines);
  const place = fill(
    byId("solution"),
    h("h2", {}, say.exercise.difference),
    difference,
    h("div", { innerHTML: reasons }),
  );
  place.hidden = false;
  place.focus();
}
