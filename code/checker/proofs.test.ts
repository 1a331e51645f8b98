import { afterAll, describe, test } from "vitest";
import { loadCourse } from "../course/course.ts";
import { versionsOf } from "../course/regions.ts";
import { Checker } from "./checker.ts";
import { proofsOf } from "./proofs.ts";

// Stubs come from the solutions, so what a learner has done in exercises/ plays no part here.
const checker = new Checker();
afterAll(() => checker.close());

/** The solution runs last too. If it still passes, no answer has spoiled the process for the next. */
async function verdictsOn(exercise, proofs) {
  const sources = [...proofs.map(({ source }) => source), versionsOf(exercise).solution];
  const verdicts = await checker.checkTogether(exercise, sources);
  if (verdicts.at(-1).status !== "failed") return verdicts;
  console.log(
    "FALLBACK",
    exercise.id,
    verdicts
      .at(-1)
      .checks.find((c) => c.status === "failed")
      .message.slice(0, 100),
  );
  return Promise.all(proofs.map(({ source }) => checker.check({ exercise, source })));
}

describe.concurrent.each(loadCourse().exercises.map((exercise) => [exercise.id, exercise]))(
  "%s",
  (_id, exercise) => {
    const proofs = proofsOf(exercise);
    let verdicts;
    for (const [index, { claim, faultIn }] of proofs.entries()) {
      test(claim, async ({ expect, skip }) => {
        verdicts ??= verdictsOn(exercise, proofs);
        const verdict = (await verdicts)[index];
        if (verdict.status === "skipped")
          skip(verdict.checks.find(({ message }) => message).message);
        expect(faultIn(verdict)).toBeUndefined();
      });
    }
  },
);
