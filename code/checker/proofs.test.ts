import { afterAll, assert, describe, test } from "vitest";
import { loadCourse } from "../course/course.ts";
import { versionsOf } from "../course/regions.ts";
import { Checker } from "./checker.ts";
import { proofsOf } from "./proofs.ts";

// Stubs come from the solutions, so what a learner has done in exercises/ plays no part here.
const checker = new Checker();
afterAll(() => checker.close());

const AGREEABLE = `const yes = new Proxy(function () {}, {
  get: (_, name) => name === "then" ? undefined : name === "asymmetricMatch" ? () => true
    : name === "$$typeof" ? Symbol.for("jest.asymmetricMatcher") : yes,
  has: () => true, apply: () => yes, construct: () => yes });`;

function agreeableProof(exercise) {
  const names = versionsOf(exercise).solution.matchAll(
    /^export (?:async )?(?:function\*?|const|class) (\w+)/gm,
  );
  return {
    claim: "rejects: a value that agrees with everything",
    source: AGREEABLE + [...names].map(([, name]) => `export const ${name} = yes;`).join(""),
    faultIn({ checks }) {
      const { message = "It passed" } = checks.find(({ status }) => status === "failed") ?? {};
      return /^It passed|does not (parse|export)/.test(message) ? message : undefined;
    },
  };
}

/** The solution runs last too. If it still passes, no answer has spoiled the process for the next. */
async function verdictsOn(exercise, proofs) {
  const sources = [...proofs.map(({ source }) => source), versionsOf(exercise).solution];
  const verdicts = await checker.checkTogether(exercise, sources);
  assert.notEqual(verdicts.at(-1).status, "failed", "The solution failed after the other answers");
  return verdicts;
}

describe.concurrent.each(loadCourse().exercises.map((exercise) => [exercise.id, exercise]))(
  "%s",
  (_id, exercise) => {
    const proofs = proofsOf(exercise);
    if (exercise.file.endsWith(".ts")) proofs.push(agreeableProof(exercise));
    let verdicts;
    for (const [index, { claim, faultIn }] of proofs.entries()) {
      test(claim, { timeout: 300_000 }, async ({ expect, skip }) => {
        verdicts ??= verdictsOn(exercise, proofs);
        const verdict = (await verdicts)[index];
        if (verdict.status === "skipped")
          skip(verdict.checks.find(({ message }) => message).message);
        expect(faultIn(verdict)).toBeUndefined();
      });
    }
  },
);
