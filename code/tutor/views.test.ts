import { expect, test } from "vitest";
import { failed, verdictOf } from "../checker/verdict.ts";
import { loadCourse } from "../course/course.ts";
import { readQuiz } from "../course/quiz.ts";
import { fakeTerminal, plain } from "../testing/terminal.suite.ts";
import { renderOutcome, renderQuizSheet } from "./quiz.ts";
import { renderVerdict } from "./verdict-view.ts";

test("a verdict explains its first failure, lists every check, and obeys no escape code", () => {
  const checks = [
    { name: "adds", status: "passed", message: "" },
    failed("subtracts", { cause: "The sign is wrong." }),
    failed("divides", { cause: "A second cause." }),
  ];
  expect(plain(renderVerdict(verdictOf("sums", checks, "\x1b[2Jhello"))).split("\n\n")).toEqual([
    "✗ sums failed: 1 of 3 checks pass",
    "✗ subtracts\n  The sign is wrong.",
    "Your code printed:\n  \\u001b[2Jhello",
    "✓ adds\n✗ subtracts\n✗ divides",
  ]);
});

test("a cause that would scroll out of the window is repeated at the end", () => {
  const message = `The sign is wrong.${"\nA line of the exchange".repeat(30)}`;
  const verdict = verdictOf("sums", [
    failed("subtracts", { cause: "The sign is wrong.", message }),
  ]);
  const { resize } = fakeTerminal({ rows: 24 });
  expect(plain(renderVerdict(verdict))).toMatch(
    /Start here.*\n✗ subtracts\n +The sign is wrong\.$/,
  );
  resize({ rows: 60 });
  expect(renderVerdict(verdict)).not.toContain("Start here");
});

test("a quiz sheet gives no answer away before its last question", () => {
  const [lesson] = loadCourse().lessons;
  const { length } = readQuiz(lesson);
  const [questions, answers] = plain(renderQuizSheet(lesson)).split("Answer 1");
  expect([questions.match(/^Question \d/gm).length, /[✓✗]/.test(questions)]).toEqual([
    length,
    false,
  ]);
  expect(answers.match(/✓/g)).toHaveLength(length);
});

test("a question with no key calls no answer wrong", () => {
  const options = [{ text: "The model" }, { text: "The server" }];
  expect(renderOutcome({ options }, options[1])).toBe(
    "You chose: The server\nOnly your teacher has the answer.",
  );
});
