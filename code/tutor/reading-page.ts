import { answerTo, recordAnswer } from "../course/answers.ts";
import type { Part } from "../course/outline.ts";
import { inFixedOrder, type Option, readQuiz } from "../course/quiz.ts";
import { describeTime, minutesFor, readOutline } from "../course/routes.ts";
import { color } from "../terminal/style.ts";
import { wrap } from "../terminal/wrap.ts";
import { cachingRenderer } from "./caching-renderer.ts";
import { ExampleRun } from "./example-run.ts";
import type { Page, PageContext } from "./page.ts";
import { renderOutcome } from "./quiz.ts";
import type { Stop } from "./stops.ts";

/** A step of a lesson, or the part of it up to a question. */
export function readingPage(
  stop: Stop & { kind: "reading" },
  { workspace, screen }: PageContext,
): Page {
  const { lesson, parts } = stop;
  const { progress, route, course } = workspace;
  const has = (kind: Part["kind"]): boolean => parts.some((part) => part.kind === kind);
  const quiz = has("question") ? readQuiz(lesson) : [];
  const question = quiz.find(({ id }) =>
    parts.some((part) => part.kind === "question" && part.id === id),
  );
  const options = inFixedOrder(question?.options ?? []);
  let chosen =
    question && options.find(({ text }) => text === answerTo(progress, lesson, question)?.picked);
  let isUnfolded = false;
  let example: ExampleRun | undefined;
  const render = cachingRenderer();

  function renderPart(part: Part): string | undefined {
    if (part.kind === "text" || part.kind === "try") return render(part.markdown);
    if (part.kind === "details") {
      if (!isUnfolded) return color.dim(wrap(`▸ More: ${part.summary} (press d)`));
      return `${color.bold(wrap(`▾ ${part.summary}`))}\n${render(part.markdown.replace(/^/gm, "> "))}`;
    }
    if (!question) return undefined;
    const choices = options.map(({ text }, index) => `${index + 1}. ${text.trim()}`);
    return render(`**Question.** ${question.question}\n\n${choices.join("\n")}`);
  }

  function top(): string {
    const time = describeTime(minutesFor(route, lesson, course.exercises));
    const opening = `# ${lesson.title}\n\n${readOutline(lesson).opening}\n\nIt takes ${time}${route === "full" ? "" : " on this route"}.\n\n`;
    return render(
      `${stop.opensLesson ? opening : ""}## ${stop.title}${stop.opensStep ? "" : " (continued)"}`,
    );
  }

  function pick(option: Option): void {
    // Only the first pick counts, because the right answer is on the screen after it.
    if (question && !chosen) recordAnswer(progress, lesson, quiz, question, option);
    chosen ??= option;
    screen.draw("outcome");
  }

  function toggleDetails(): void {
    isUnfolded = !isUnfolded;
    screen.draw(
      isUnfolded ? `part ${parts.findIndex(({ kind }) => kind === "details")}` : undefined,
    );
  }

  function runExample(): void {
    example?.stop();
    example = new ExampleRun(workspace.examplePath(lesson), () => screen.draw("example"));
    screen.draw("example");
  }

  return {
    status: () =>
      question && !chosen ? `Read on to the question, and answer with 1 to ${options.length}.` : "",
    sections: () => ({
      top: top(),
      ...Object.fromEntries(parts.map((part, index) => [`part ${index}`, renderPart(part)])),
      outcome: question && chosen && renderOutcome(question, chosen),
      example: example?.render(),
    }),
    actions: {
      ...Object.fromEntries(
        options.map((option, index) => [
          `${index + 1}`,
          { label: `answer ${index + 1}`, isInMenuOnly: true, run: () => pick(option) },
        ]),
      ),
      ...(has("details") && { d: { label: "details", run: toggleDetails } }),
      ...(has("try") && { r: { label: "run example", run: runExample } }),
    },
    leave: () => example?.stop(),
  };
}
