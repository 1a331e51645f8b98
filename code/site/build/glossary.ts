import { join } from "node:path";
import { readText } from "../../course/files.ts";
import { PACKAGE_ROOT } from "../../course/paths.ts";

/**
 * The meaning of each term, as Markdown, by the term in small letters. A word with several senses
 * keeps its note, as in "token (of a model)", so a page never explains it in the wrong one.
 */
export function readGlossary(): Map<string, string> {
  const rows = readText(join(PACKAGE_ROOT, "docs", "glossary.md")).matchAll(
    /^\| (.+?) \| (.+) \| \[.*\|$/gm,
  );
  return new Map(
    [...rows].flatMap(([, terms = "", meaning = ""]) =>
      terms
        .replaceAll("`", "")
        .replace(/ \(([A-Z]+)\)/g, ", $1")
        .toLowerCase()
        .split(", ")
        .map((term) => [term, meaning] as const),
    ),
  );
}
