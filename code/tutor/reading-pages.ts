import type { ChildProcess } from "node:child_process";
import { type Lesson, readPage } from "../course/course.ts";
import { portablePath } from "../course/paths.ts";
import { renderMarkdown } from "../terminal/markdown.ts";
import { color, safe, screenWidth } from "../terminal/style.ts";
import { wrap, wrapLines } from "../terminal/wrap.ts";
import type { Page, PageContext } from "./page.ts";

const MAX_EXAMPLE_OUTPUT = 200_000;

export function lessonPage(lesson: Lesson): Page {
  const byWidth = new Map<number, string>();
  return {
    sections() {
      const width = screenWidth();
      if (!byWidth.has(width)) byWidth.set(width, renderMarkdown(readPage(lesson)));
      return { lesson: byWidth.get(width) };
    },
  };
}

export async function examplePage(
  lesson: Lesson,
  { workspace, screen }: PageContext,
): Promise<Page> {
  const { spawnTypescript } = await import("../course/example/run.ts");
  const path = workspace.examplePath(lesson);
  let child: ChildProcess | undefined;
  let output = "";
  let state = "";

  function stop(): void {
    child?.removeAllListeners("close").kill("SIGKILL");
  }

  function run(): void {
    stop();
    [output, state] = ["", "Running"];
    const started = spawnTypescript(path, { stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of [started.stdout, started.stderr]) {
      stream?.setEncoding("utf8").on("data", (text: string) => {
        if (started !== child) return;
        if (output.length > MAX_EXAMPLE_OUTPUT) started.kill("SIGKILL");
        else output += text;
      });
    }
    child = started.on("close", (code) => {
      state = code === 0 ? "The output of" : "Something went wrong in";
      screen.draw();
    });
    screen.draw();
  }

  process.on("exit", stop);
  run();
  return {
    status: () => `${state} ${portablePath(process.cwd(), path)}`,
    sections: () => ({
      advice: wrap(
        'Edit the example as "Break it" in the lesson suggests, and press r to run it again.',
      ),
      output: wrapLines(safe(output.trim())).replace(/^(── .*|\w[\w -]* → .*)$/gm, color.bold),
    }),
    actions: { r: { label: "run again", run } },
    leave() {
      stop();
      process.off("exit", stop);
    },
  };
}

export function quizPage(lesson: Lesson, { workspace, screen }: PageContext): Page {
  async function run(): Promise<void> {
    const { runQuiz } = await import("./quiz.ts");
    await screen.suspend(() => runQuiz(lesson, workspace.progress));
  }
  return {
    sections() {
      const score = workspace.progress.get("quiz", lesson.id);
      const text = score
        ? `You got ${score.right} of ${score.total} right. Press n to go on, or a to try again.`
        : "A few questions, each a prediction or a diagnosis. Press a to answer them.";
      return { quiz: renderMarkdown(`# Quiz: ${lesson.title}\n\n${text}`) };
    },
    actions: { a: { label: "answer", run } },
  };
}
