import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Lesson } from "../../course/course.ts";
import { readText, readTextIfPresent } from "../../course/files.ts";
import { EXAMPLE_FILE, type ExampleData } from "../data.ts";

/** A lesson's example, with the files beside it that it names. */
export function exampleOf({ dir }: Lesson): ExampleData | undefined {
  const source = readTextIfPresent(join(dir, EXAMPLE_FILE));
  if (!source) return undefined;
  const named = readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .filter(({ name }) => source.includes(`"${name}"`) || source.includes(`"./${name}"`))
    .map(({ name }) => [name, readText(join(dir, name))]);
  const files: Record<string, string> = { [EXAMPLE_FILE]: source, ...Object.fromEntries(named) };
  return { files, needsSdk: Object.values(files).some((text) => /from "(zod|@model)/.test(text)) };
}
