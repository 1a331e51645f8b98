import { expect, test } from "vitest";
import { findExercise } from "../../course/find.ts";
import { readKnownAnswers } from "../../course/known-answers.ts";
import { versionsOf } from "../../course/regions.ts";
import { course, exercise, SOLUTION } from "../classroom.suite.ts";
import { Likeness } from "./likeness.ts";

test("the solution is known through comments, layout and quotes", () => {
  const disguised = `/* mine */${SOLUTION.replaceAll('"', "'").replaceAll(";\n", "\n\n")} // ok`;
  const likeness = new Likeness(exercise);
  expect(
    [disguised, SOLUTION.replace("a - b", "-b + a")].map((each) => likeness.read(each).isSolution),
  ).toEqual([true, false]);
});

test("the honest short fix of a hunt is neither a copy nor a lead", () => {
  const hunt = findExercise(course, "empty-cursor");
  const fixed = versionsOf(hunt).solution.replace(/^ *\/\/.*/gm, "");
  const likeness = new Likeness(hunt);
  for (const row of [0, 1]) likeness.add(row, likeness.read(fixed));
  expect([likeness.read(fixed).isSolution, likeness.leads()]).toEqual([false, []]);
});

test("a renamed copy and an edited copy are leads, and another approach is not", () => {
  const long = findExercise(course, "path-scope");
  const { solution, stub } = versionsOf(long);
  const other = `${stub}\n${versionsOf(findExercise(course, "signed-cursor")).solution}`;
  const names = [...solution.matchAll(/const (\w+)/g)].map(([, name]) => name);
  const renamed = solution.replace(new RegExp(`(?<![.\\w])(${names.join("|")})\\b`, "g"), "my_$1");
  const answers = [
    other,
    solution,
    `// All my own\n${renamed}`,
    readKnownAnswers(long).wrong[0].source,
  ];
  const likeness = new Likeness(long);
  for (const row of [3, 2, 1, 0]) likeness.add(row, likeness.read(answers[row]));
  expect(renamed).not.toBe(solution);
  expect(likeness.leads().map(({ rows }) => rows)).toEqual([
    [1, 2],
    [1, 3],
  ]);
});
