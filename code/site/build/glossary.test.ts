import { expect, test } from "vitest";
import { readGlossary } from "./glossary.ts";

const glossary = readGlossary();

test("an abbreviation is a term too", () => {
  expect(glossary.get("sse")).toBeTypeOf("string");
  expect(glossary.get("sse")).toBe(glossary.get("server-sent events"));
});

test("the note on a word's sense is no term, and the word does not get that sense everywhere", () => {
  expect(glossary.has("probe (the command)")).toBe(true);
  expect(["the command", "of a model", "probe"].filter((term) => glossary.has(term))).toEqual([]);
});
