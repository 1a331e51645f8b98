import { extname, join, posix } from "node:path";
import { sdkSource } from "../../checker/sdk/source.ts";
import { type Course, readPage } from "../../course/course.ts";
import { readText } from "../../course/files.ts";
import { PACKAGE_ROOT } from "../../course/paths.ts";
import { stubOf } from "../../course/regions.ts";
import { readOutline } from "../../course/routes.ts";
import type { Selection } from "../../course/selection.ts";
import { html } from "../../terminal/html.ts";
import type { CourseData, SearchEntry } from "../data.ts";
import { say } from "../wording.ts";
import { codeBlock } from "./blocks.ts";
import { addBundles, addOfflineCopy } from "./bundles.ts";
import { exampleBundle } from "./example-bundle.ts";
import { addExercisePage } from "./exercise-page.ts";
import { SiteFiles } from "./files.ts";
import { readGlossary } from "./glossary.ts";
import { addHomePage } from "./home-page.ts";
import { addPage, type Site } from "./layout.ts";
import { addLessonPage } from "./lesson-page.ts";
import { exercisePath, Links, lessonPath } from "./links.ts";
import { addLocalPage } from "./local-page.ts";
import { addToolPages } from "./tool-pages.ts";
import { typeFiles } from "./type-files.ts";

export interface SiteOptions {
  course: Course;
  selection: Selection;
  hasSolutions: boolean;
}

export async function buildSite({
  course,
  selection,
  hasSolutions,
}: SiteOptions): Promise<SiteFiles> {
  const files = new SiteFiles();
  const [{ main, style, ...scripts }, sdk, examples, types] = await Promise.all([
    addBundles(files),
    sdkSource(),
    exampleBundle(course.lessons),
    Promise.resolve().then(typeFiles),
  ]);
  const glossary = readGlossary();
  const exercises = course.exercises.map((each) => ({
    id: each.id,
    folder: each.folder,
    file: each.file,
    stub: stubOf(each),
  }));
  const links = new Links(course);
  const assets = {
    ...scripts,
    sdk: files.addAsset("sdk.js", sdk),
    examples: files.addAsset("examples.js", examples),
    types: files.addAsset("types.json", JSON.stringify(types)),
    course: files.addAsset(
      "course.json",
      JSON.stringify({ selection, exercises } satisfies CourseData),
    ),
    search: files.addAsset("search.json", JSON.stringify(searchEntries(course, glossary, links))),
  };
  const isAssignment = selection.lessons !== undefined;
  const site: Site = {
    course,
    isAssignment,
    hasSolutions,
    files,
    assets,
    main,
    style,
    links,
    glossary,
  };

  addHomePage(site);
  addToolPages(site);
  addLocalPage(site);
  for (const lesson of course.lessons) addLessonPage(site, lesson);
  for (const exercise of course.exercises) addExercisePage(site, exercise);
  // These pages link to more files, which join the map while it is read.
  for (const [source, path] of links.wanted) addFilePage(site, source, path);
  await addOfflineCopy(files);
  return files;
}

function addFilePage(site: Site, source: string, path: string): void {
  const text = readText(join(PACKAGE_ROOT, source));
  const title = source.startsWith("docs/") ? /^# (.+)/.exec(text)?.[1] : undefined;
  addPage({ ...site, glossary: new Map() }, path, posix.dirname(source), (prose) => ({
    kind: "file",
    title: title ?? source,
    body: title
      ? prose.block(text)
      : html`<h1>${source}</h1>${codeBlock(text.trim(), extname(source).slice(1))}`,
  }));
}

function searchEntries(
  { lessons, exercises }: Course,
  glossary: Map<string, string>,
  links: Links,
): SearchEntry[] {
  const steps = lessons.flatMap((lesson) =>
    readOutline(lesson).steps.map(({ heading, slug, parts }) => ({
      text: heading,
      href: `${lessonPath(lesson)}#${slug}`,
      place: lesson.title,
      body: parts.map((part) => ("markdown" in part ? part.markdown : "")).join("\n"),
    })),
  );
  const tasks = exercises.map((each) => ({
    text: each.title,
    href: exercisePath(each),
    place: each.id,
    body: readPage(each).replace(/^# .*/, ""),
  }));
  const href = links.pageFor("glossary.md", "docs") ?? "";
  const terms = [...glossary].map(([text, body]) => ({
    text,
    href,
    place: say.home.pages.glossary,
    body,
  }));
  return [...steps, ...tasks, ...terms].map((entry, id) => ({
    ...entry,
    id,
    text: plainText(entry.text),
    body: plainText(entry.body),
  }));
}

function plainText(markdown: string): string {
  return markdown
    .replace(
      /^```[\s\S]*?^```$|<!--.*?-->| ?\[[A-Z]+-\d+\](?!:)|^ *- |^\[[\w-]+\]: .*|\([./#h][^) ]*\)|-{3,}|[`*|[\]#]/gm,
      "",
    )
    .replace(/\s+/g, " ")
    .trim();
}
