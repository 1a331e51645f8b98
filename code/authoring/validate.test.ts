import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { loadCourse } from "../course/course.ts";
import { scratchFolder } from "../testing/index.suite.ts";
import { guessingScores } from "./guessing.ts";
import { exerciseStarter } from "./starters.ts";
import { exerciseFaults, lessonFaults, ownLessonFaults } from "./validate.ts";

const words = (count) => "word ".repeat(count);
const option = (text, correct) => ({ text, why: "A reason", correct });
const OPTIONS = [option("Yes", true), option("No"), option("Both")];
const QUIZ = ["a", "b", "c", "d"].map((id) => ({ id, question: "Which?", options: OPTIONS }));
const PAGE = `# Sums

OPENING
<!-- time -->

## One

<!-- diagram: One -->
PROSE

${QUIZ.map(({ id }) => `<!-- question: ${id} -->\n`).join("\n")}
## What to remember

The end.
`;

function lessonOf(page, quiz = QUIZ) {
  const dir = scratchFolder({ "README.md": page, "quiz.yaml": stringify(quiz) });
  return { dir, exercises: [] };
}

test("a sound lesson has no fault", () => expect([...lessonFaults(lessonOf(PAGE))]).toEqual([]));

test.each([
  [
    "the link to absent.md is broken",
    "PROSE",
    "[a](absent.md) [b](quiz.yaml#top) [c](https://c.example)",
  ],
  ["a ts block is not pulled from code that runs", "PROSE", "\n```ts\nlet a;\n```"],
  ["README.md has no diagram", "<!-- diagram: One -->", ""],
  ['"One" has 331 words', "PROSE", words(331)],
  ['401 words come before the action in "One"', "OPENING", words(400)],
  ['"Try it." in "One" has over 90 words', "PROSE", `\n**Try it.** ${words(90)}`],
  ['"One" does not end in a question', "\n## What", "\nMore prose.\n\n## What"],
  ['the last section is not "What to remember"', "What to remember", "Summary"],
  ["once for each of these, in order: a, b, c, d", "question: b", "question: a"],
])("a lesson is told: %s", (fault, find, replacement) => {
  const lesson = lessonOf(PAGE.replace(find, replacement));
  expect([...lessonFaults(lesson)]).toEqual([expect.stringContaining(fault)]);
});

test.each([
  ["an id of its own", { id: "a" }],
  ["an id of its own", { id: "Not a slug" }],
  ["a text and a why", { options: [...OPTIONS, { text: "Neither" }] }],
  ["of which one is correct", { options: [...OPTIONS, option("Also", true)] }],
  ["three or more options", { options: undefined }],
])("a teacher's question is told that it needs %s", (fault, change) => {
  const lesson = lessonOf("# Sums\n\n## One\n\nProse.\n", [QUIZ[0], { ...QUIZ[1], ...change }]);
  expect([...ownLessonFaults(lesson)]).toEqual([expect.stringMatching(`^question 2 .*${fault}`)]);
});

test("an exercise is told what it lacks, and which rules it cites too early", () => {
  const root = scratchFolder({
    ...exerciseStarter("01-greet"),
    "exercises/01-greet/check.test.ts": '"TOOL-1", "TOOL-999", "TASK-3", "UTF-8"',
    "solutions/01-greet/README.md": "# Why\n",
  });
  const course = loadCourse(root);
  const exercise = course.exercises.find(({ dir }) => dir === join(root, "exercises", "01-greet"));
  expect([...exerciseFaults(exercise, course)]).toEqual([
    'hints.md needs three "## " sections',
    "answers.yaml needs three or more wrong answers",
    "a check cites TOOL-999, which is not in docs/rules.md",
    "a check cites TASK-3, which no lesson so far teaches",
  ]);
});

test("a quiz whose right answer is always the longest can be guessed, and a balanced one cannot", () => {
  const texts = ["x", "xx", "xxx", "xxxx"];
  const quizWith = (rights) =>
    rights.map((right) => ({
      question: "Which?",
      options: texts.map((text, at) => option(text, at === right)),
    }));
  expect(guessingScores(quizWith([3, 3, 3, 3]))[0]).toEqual({
    rule: "the most characters",
    points: 75,
  });
  expect(guessingScores(quizWith([0, 1, 2, 3]))[0].points).toBe(0);
});
