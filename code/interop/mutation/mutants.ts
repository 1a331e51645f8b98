import { join } from "node:path";
import { Instrumenter } from "@stryker-mutator/instrumenter";
import { parse } from "yaml";
import type { Exercise } from "../../course/course.ts";
import { readTextIfPresent } from "../../course/files.ts";
import { versionsOf } from "../../course/regions.ts";

export interface Mutant {
  /** The text of the line where it starts. */
  line: string;
  original: string;
  replacement: string;
  source: string;
  /** Why it is not counted, if it is not. */
  leftOut?: string;
}

/** An entry of equivalent/ID.yaml. `line` is any part of the line, to tell twins apart. */
interface Equivalent {
  original: string;
  replacement: string;
  line?: string;
  reason: string;
}

const OPERATORS = ["ArithmeticOperator", "EqualityOperator", "LogicalOperator"];
const SENTENCE = /[A-Za-z}][.,:]? [A-Za-z$]+[.,:]? [A-Za-z$]/;
const silent = new Proxy({}, { get: () => () => false });
const squeezed = (text: string): string => text.replace(/\s+/g, " ").trim();

/** StrykerJS's mutants of the lines that the learner writes. */
export async function mutantsOf(exercise: Exercise): Promise<Mutant[]> {
  const { solution, writtenLines } = versionsOf(exercise);
  const lines = solution.split("\n");
  const offset = ({ line, column }: { line: number; column: number }): number =>
    lines.slice(0, line).reduce((sum, text) => sum + text.length + 1, column);
  const options = { plugins: null, excludedMutations: [], ignorers: [], legacyDecorators: false };
  const file = { name: exercise.file, content: solution, mutate: true };
  const { mutants } = await new Instrumenter(silent as never).instrument([file], options);

  const listed: Equivalent[] = parse(
    readTextIfPresent(join(import.meta.dirname, "equivalent", `${exercise.id}.yaml`)) ?? "[]",
  );
  const unused = new Set(listed);
  const inRegions = mutants.filter(({ location }) =>
    [location.start, location.end].every(({ line }) => writtenLines.includes(line + 1)),
  );
  const all = inRegions.map(({ location: { start, end }, mutatorName, replacement }): Mutant => {
    const [from, to] = [offset(start), offset(end)];
    // Brackets keep a changed operator from binding to its neighbours.
    const text = OPERATORS.includes(mutatorName) ? `(${replacement})` : replacement;
    const mutant = {
      line: squeezed(lines[start.line] ?? ""),
      original: squeezed(solution.slice(from, to)),
      replacement: squeezed(replacement),
    };
    const entry = listed.find(
      (item) =>
        squeezed(item.original) === mutant.original &&
        squeezed(item.replacement) === mutant.replacement &&
        mutant.line.includes(item.line ?? ""),
    );
    if (entry) unused.delete(entry);
    const isWording = mutatorName === "StringLiteral" && SENTENCE.test(mutant.original);
    return {
      ...mutant,
      source: solution.slice(0, from) + text + solution.slice(to),
      leftOut: isWording ? "wording" : entry?.reason,
    };
  });
  for (const entry of unused)
    throw new Error(`${exercise.id}.yaml lists a mutant that does not exist: ${entry.original}`);
  return all;
}
