import { extname, join } from "node:path";
import { readText } from "../course/files.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";

export interface Block {
  language: string;
  text: string;
}

const LANGUAGES: Record<string, string> = {
  ".ts": "ts",
  ".yaml": "yaml",
  ".json": "json",
  ".conf": "nginx",
};
const REGION_MARKER = /^\s*(\/\/|#) #(end)?region\b/;

/** `path`, `path#region` or `path#declaredName`. A path starts at the root, or at "./" for the lesson. */
export function excerpt(reference: string, lessonDir: string): Block {
  const [path = "", name] = reference.split("#");
  const lines = readText(join(path.startsWith("./") ? lessonDir : PACKAGE_ROOT, path)).split("\n");
  const part = name === undefined ? lines : (region(lines, name) ?? declaration(lines, name));
  if (!part) throw new Error(`${path} has no region or declaration named ${name}`);
  const code = part.filter((line) => !REGION_MARKER.test(line));
  const margin = Math.min(...code.filter(Boolean).map((line) => line.search(/\S/)));
  const text = code.map((line) => line.slice(margin)).join("\n");
  return { language: LANGUAGES[extname(path.replace(/\.txt$/, ""))] ?? "text", text: text.trim() };
}

function region(lines: string[], name: string): string[] | undefined {
  const start = lines.findIndex((line) => line.endsWith(`#region ${name}`));
  const end = lines.findIndex((line, index) => index > start && line.endsWith("#endregion"));
  return start === -1 || end === -1 ? undefined : lines.slice(start + 1, end);
}

function declaration(lines: string[], name: string): string[] | undefined {
  const opening = new RegExp(
    `^(export )?(async )?(function\\*?|class|const|interface|type) ${name}\\b`,
  );
  const start = lines.findIndex((line) => opening.test(line));
  if (start === -1) return undefined;
  const end = lines.findIndex((line, index) => index >= start && /^(\S.*;|\})$/.test(line));
  return lines.slice(start, end + 1);
}

/** Cuts an example's output at its `section()` lines. */
export function outputSections(output: string): Map<string, string> {
  const [, ...parts] = output.split(/^── (.+) ──\n/m);
  const sections = new Map<string, string>();
  for (let index = 0; index < parts.length; index += 2) {
    sections.set(parts[index] ?? "", withPlaceholders(parts[index + 1] ?? "").trim());
  }
  return sections;
}

/** Replaces what differs from run to run. Equal values get equal placeholders. */
function withPlaceholders(text: string): string {
  const patterns = {
    sealed: /s1\.[\w-]{40,}/g,
    jwt: /eyJ[\w-]+\.[\w-]+\.[\w-]+/g,
    uuid: /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g,
    cursor: /[\w-]+\.[\w-]{43}(?![\w-])/g,
  };
  let result = text.replace(/(127\.0\.0\.1|localhost):[2-6]\d{4}\b/g, "$1:<port>");
  for (const [kind, pattern] of Object.entries(patterns)) {
    const seen: string[] = [];
    result = result.replace(pattern, (value) => {
      if (!seen.includes(value)) seen.push(value);
      return `<${kind}-${seen.indexOf(value) + 1}>`;
    });
  }
  return result;
}

/** A Mermaid sequence diagram of the arrows and notes in a section of output. */
export function diagram(output: string): Block {
  const parties: string[] = [];
  const alias = (party = ""): string => {
    if (!parties.includes(party)) parties.push(party);
    return `P${parties.indexOf(party) + 1}`;
  };
  const escaped = (label = ""): string => label.replace(/[;#<>]/g, (c) => `#${c.charCodeAt(0)};`);
  const steps = output.split("\n").flatMap((line) => {
    const [, from, to, label] = /^(\w[\w -]*) → ([\w -]+): (.+)$/.exec(line) ?? [];
    if (label) {
      const [sender, receiver] = [alias(from), alias(to)];
      return `${sender}${sender < receiver ? "->>" : "-->>"}${receiver}: ${escaped(label)}`;
    }
    const [, party, remark] = /^\[([\w -]+)\] (.+)$/.exec(line) ?? [];
    return remark ? `Note over ${alias(party)}: ${escaped(remark)}` : [];
  });
  if (steps.length === 0) throw new Error("That section of the output has no arrows to draw");
  const declared = parties.map((party) => `participant ${alias(party)} as ${party}`);
  return { language: "mermaid", text: ["sequenceDiagram", ...declared, ...steps].join("\n  ") };
}
