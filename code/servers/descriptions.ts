import { wordsOf } from "../mcp/protocol/secret-names.ts";

const FILLERS = new Set(
  "a an the this that it its of for to from and or with tool function use used call does do is".split(
    " ",
  ),
);
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

/** The words of a description in any language, in lower case. */
function wordsIn(description: string): string[] {
  // The segmenter is slow on long text, and the start is enough to judge by.
  return [...segmenter.segment(description.slice(0, 500).toLowerCase())]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment);
}

/** Whether a description tells a model no more than the name does. */
export function saysNothing(name: string, description: string): boolean {
  const stem = (word: string): string => word.replace(/(es|s|e)$/, "");
  const known = new Set(wordsOf(name).map(stem));
  const words = wordsIn(description.replaceAll("_", " "));
  return words.length < 3 || words.every((word) => FILLERS.has(word) || known.has(stem(word)));
}
