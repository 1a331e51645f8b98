import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { SerializedError, TestCase, TestRunResult } from "vitest/node";
import type { Exercise } from "../course/course.ts";

import { viteId } from "./overlay.ts";
import { type CheckResult, failure, type Verdict, verdictOf } from "./verdict.ts";

const MAX_SHOWN = 8000;

/** Turns vitest's report into a verdict. Of a stack trace, only the learner's own frames are kept. */
export function readVerdict(
  exercise: Exercise,
  { testModules, unhandledErrors }: TestRunResult,
  { fault, output }: { fault: string | undefined; output: string },
): Verdict {
  const home = `${viteId(exercise.dir)}/`;
  const shownOutput = tidyOutput(output, home);
  if (fault) return failure(exercise.id, "your code finishes", fault, shownOutput);

  const explain = (error: SerializedError): string => describeError(error, home);
  const failed = (name: string, message: string): CheckResult => ({
    name,
    status: "failed",
    message,
  });
  const tests = testModules.flatMap((module) => [...module.children.allTests()]);
  const outsideChecks = tests.length === 0 ? "your file loads" : "your code cleans up";
  const checks = [
    ...testModules
      .flatMap((module) => module.errors())
      .map((e) => failed(outsideChecks, explain(e))),
    ...tests.map((test) => resultOf(test, explain)),
    ...unhandledErrors.slice(0, 3).map((error) => {
      const message = `An error was thrown where nothing catches it: ${explain(error as SerializedError)}`;
      return failed("your code handles its errors", message);
    }),
  ];
  return verdictOf(exercise.id, checks, shownOutput);
}

function resultOf(test: TestCase, explain: (error: SerializedError) => string): CheckResult {
  const { name } = test;
  const result = test.result();
  if (result.state === "passed") return { name, status: "passed", message: "" };
  if (result.state === "skipped" && result.note) {
    return { name, status: "skipped", message: result.note };
  }
  const [error] = result.errors ?? [];
  return { name, status: "failed", message: error ? explain(error) : "This check did not run." };
}

function describeError(error: SerializedError, home: string): string {
  const text = stripVTControlCharacters(String(error.message ?? error))
    .replaceAll(home, "")
    .replace(" // Object.is equality", "")
    .replace(/^Transform failed.*\s*/, "Your file does not parse (syntax error).\n");
  const frame = error.stacks?.find(({ file }) => isLearners(file, home));
  const place = frame ? ` (at ${basename(frame.file).split("?")[0]}:${frame.line})` : "";
  return clip(text.replace(/$/m, place).trim());
}

function isLearners(location: string, home: string): boolean {
  return viteId(location).includes(home) && !location.includes(".test.ts");
}

function tidyOutput(output: string, home: string): string {
  const lines = clip(output)
    .split("\n")
    .filter((line) => !/^\s+at \S/.test(line) || isLearners(line, home));
  return lines.join("\n").replaceAll(home, "").trim();
}

function clip(text: string): string {
  if (text.length <= MAX_SHOWN) return text;
  return `${text.slice(0, MAX_SHOWN)}\n… and ${text.length - MAX_SHOWN} more characters`;
}
