import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { text as readStream } from "node:stream/consumers";
import { CITATION, RULE_LINK } from "../course/citations.ts";
import { type Exercise, type Lesson, readPage } from "../course/course.ts";
import { spawnTypescript } from "../course/example/run.ts";
import { readText } from "../course/files.ts";
import { versionsOf } from "../course/regions.ts";
import { ruleById } from "../course/rules.ts";
import { environmentForChild } from "../mcp/node/environment.ts";
import { withActions } from "./actions.ts";
import { type Block, diagram, excerpt, outputSections } from "./blocks.ts";

const DIRECTIVE = /^<!-- (excerpt|output|diagram): (.+) -->\n(?:```\w*\n[\s\S]*?^```\n)?/gm;

/** What each generated file of a lesson and its exercises should hold, by path. */
export async function generatedFiles(lesson: Lesson): Promise<Map<string, string>> {
  const exerciseFiles = lesson.exercises.flatMap((each) => [...generatedExerciseFiles(each)]);
  return new Map([...(await generatedPage(lesson)), ...exerciseFiles]);
}

export async function generatedPage(lesson: Lesson): Promise<Map<string, string>> {
  const page = withRuleLinks(withActions(await withBlocks(lesson), lesson));
  return new Map([[join(lesson.dir, "README.md"), page]]);
}

export function generatedExerciseFiles(exercise: Exercise): Map<string, string> {
  const pages = [
    join(exercise.dir, "README.md"),
    join(exercise.dir, "hints.md"),
    join(exercise.solutionDir, "README.md"),
  ];
  return new Map([
    [join(exercise.dir, exercise.file), versionsOf(exercise).stub],
    ...pages.filter(existsSync).map((path) => [path, withRuleLinks(readText(path))] as const),
  ]);
}

async function withBlocks(lesson: Lesson): Promise<string> {
  const hasExample = !lesson.isOwn || existsSync(join(lesson.dir, "example.ts"));
  const sections = outputSections(hasExample ? await runExample(lesson) : "");
  function build(kind: string, name: string): Block {
    if (kind === "excerpt") return excerpt(name, lesson.dir);
    const text = sections.get(name);
    if (text === undefined) throw new Error(`example.ts has no section("${name}")`);
    return kind === "diagram" ? diagram(text) : { language: "text", text };
  }
  return readPage(lesson).replace(DIRECTIVE, (_all, kind: string, name: string) => {
    const { language, text } = build(kind, name);
    return `<!-- ${kind}: ${name} -->\n\`\`\`${language}\n${text}\n\`\`\`\n`;
  });
}

async function runExample(lesson: Lesson): Promise<string> {
  const child = spawnTypescript(join(lesson.dir, "example.ts"), {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...environmentForChild(), NO_COLOR: "1" },
  });
  const [output = "", errors] = await Promise.all([
    child.stdout ? readStream(child.stdout) : "",
    child.stderr && readStream(child.stderr),
    once(child, "close"),
  ]);
  if (child.exitCode !== 0) throw new Error(`example.ts failed:\n${errors}`);
  return output.replaceAll("\r\n", "\n");
}

/** Ends a page with a link for each rule that it cites. */
function withRuleLinks(page: string): string {
  const body = page.replace(RULE_LINK, "").trimEnd();
  const ids = new Set([...body.matchAll(CITATION)].map(([, id = ""]) => id));
  const links = [...ids]
    .sort()
    .map((id) => `[${id}]: ../../docs/rules.md#${ruleById(id).id.toLowerCase()}\n`);
  return links.length > 0 ? `${body}\n\n${links.join("")}` : `${body}\n`;
}
