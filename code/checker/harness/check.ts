import { basename, dirname } from "node:path";
import { expect, type TestContext, test } from "vitest";
import { loadCourse } from "../../course/course.ts";
import { ruleById } from "../../course/rules.ts";
import { lessonsUpTo, whereTaught } from "../../course/sections.ts";
import { reachedTodos } from "../../course/todo.ts";
import { RUN_LIMITS } from "../limits.ts";
import { clearEvidence, latestEvidence, show } from "./evidence.ts";

class Skip extends Error {}

const { setTimeout, clearTimeout } = globalThis;
let stalled = false;
let course: ReturnType<typeof loadCourse> | undefined;

/** Ends a check that this machine cannot run. The reason should say what to install. */
export function skip(reason: string): never {
  throw new Skip(reason);
}

/** A vitest test whose failure shows the exchange, the rule, and where the rule is taught. */
export function check(name: string, ruleId: string, body: () => unknown): void {
  const origin = new Error();
  test(name, { timeout: 0 }, async (context: TestContext) => {
    if (stalled) throw new Error("Not run, because an earlier check never finished.");
    clearEvidence();
    reachedTodos.length = 0;
    try {
      await withDeadline(body);
      // A placeholder throws, and that must not pass for a refusal that the check wanted.
      if (reachedTodos.length > 0) throw new Error();
    } catch (error) {
      if (error instanceof Skip) context.skip(error.message);
      throw teach(error, ruleId, origin.stack ?? "");
    }
    expect.hasAssertions();
  });
}

async function withDeadline(body: () => unknown): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise((_resolve, reject) => {
    timer = setTimeout(() => {
      stalled = true;
      const waited = `This check timed out after ${RUN_LIMITS.checkMs / 1000} seconds.`;
      reject(new Error(`${waited} Your code returned or awaited a promise that never settles.`));
    }, RUN_LIMITS.checkMs);
  });
  try {
    await Promise.race([body(), deadline]);
  } finally {
    clearTimeout(timer);
  }
}

function teach(thrown: unknown, ruleId: string, origin: string): Error {
  const cause = thrown instanceof Error ? thrown : new Error(`Your code threw ${show(thrown)}`);
  const { id, level, line, specUrl } = ruleById(ruleId);
  const [todo] = reachedTodos;
  const evidence = todo ? undefined : latestEvidence();
  const rows = {
    Rule: [`${id} (${level}): ${line}`, specUrl].filter(Boolean).join("\n"),
    Lesson: lessonFor(id, origin),
    Sent: evidence?.sent,
    Received: evidence?.received,
    Expected: todo ? undefined : expectedOf(cause),
  };
  const details = Object.entries(rows).flatMap(([label, text]) =>
    text ? `${label}:`.padEnd(10) + clip(text).replaceAll("\n", `\n${" ".repeat(10)}`) : [],
  );
  const kind = cause.name === "Error" || cause.name === "AssertionError" ? "" : `${cause.name}: `;
  const headline = todo ? `Not written yet: ${todo}` : kind + cause.message;
  const error = new Error([headline, "", ...details].join("\n"));
  const frames = (cause.stack ?? "")
    .split("\n")
    .filter((frame) => /^\s+at .*exercises/.test(frame));
  error.stack = [`Error: ${error.message}`, ...frames].join("\n");
  return error;
}

/** Only a comparison of whole values has a useful `expected`; other matchers say it in words. */
function expectedOf(error: Error): string | undefined {
  const isComparison = / to (be|deeply equal|strictly equal|equal|match object) /.test(
    error.message,
  );
  if (!isComparison || !("expected" in error) || error.expected === undefined) return undefined;
  return show(error.expected);
}

function lessonFor(ruleId: string, origin: string): string | undefined {
  course ??= loadCourse();
  const folder = basename(dirname(/[^\s(]*check\.test\.ts/.exec(origin)?.[0] ?? ""));
  const { lessons, exercises } = course;
  const lesson = exercises.find((exercise) => exercise.folder === folder)?.lesson;
  return whereTaught(ruleId, lesson ? lessonsUpTo(lesson, lessons) : lessons);
}

function clip(text: string): string {
  const lines = text.slice(0, 2500).split("\n");
  const isWhole = text.length <= 2500 && lines.length <= 40;
  return isWhole ? text : `${lines.slice(0, 40).join("\n")}\n…`;
}
