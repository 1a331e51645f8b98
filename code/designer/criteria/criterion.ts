import type { Design, Tool } from "../design-schema.ts";
import { fieldsIn, type PlacedField } from "../fields.ts";
import type { Path } from "../yaml-tree.ts";

export type Fault = [where: Path, message: string];

/** The skill prints `text`, and `design check` runs `faults`, so the two cannot drift. */
export interface Requirement {
  rule: string;
  text: string;
  fix: string;
  faults(design: Design): Iterable<Fault>;
}

export interface Criterion {
  id: string;
  title: string;
  requirements: Requirement[];
}

export function* toolsOf(design: Design): Generator<[Tool, Path]> {
  for (const [index, tool] of design.tools.entries()) yield [tool, ["tools", index]];
}

export function* inputsOf(design: Design): Generator<PlacedField> {
  for (const [tool, at] of toolsOf(design)) yield* fieldsIn(tool, tool.input, [...at, "input"]);
}

export function variablesOf(uri: string): string[] {
  return [...uri.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => name);
}
