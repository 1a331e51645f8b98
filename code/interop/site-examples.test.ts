import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { loadCourse } from "../course/course.ts";
import { typescriptCommand } from "../course/example/run.ts";
import { exampleOf } from "../site/build/example-files.ts";
import { scratchFolder } from "../testing/index.suite.ts";
import { EXERCISE, open, PATIENCE_MS, press, shows, site } from "./site.suite.ts";

const { lessons } = loadCourse();
const lessonNumbered = (number) => lessons.find((lesson) => lesson.number === number);

/** Both streams in one, as a terminal shows them. */
async function inTerminal(files) {
  const folder = scratchFolder({ ...files, "package.json": '{"type":"module"}' });
  const command = typescriptCommand(join(folder, "example.ts"));
  return (await promisify(execFile)("sh", ["-c", '"$@" 2>&1', "sh", ...command])).stdout.trim();
}

async function run(page) {
  await page.getByRole("button", { name: "Run", exact: true }).click();
  const output = page.locator(".output", { hasNotText: /^Running…$/ });
  return output.textContent({ timeout: PATIENCE_MS });
}

async function replaceText(page, text) {
  await page.locator(".cm-content:visible").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

async function inPage(lesson, source) {
  const page = await open(`lessons/${lesson.id}/`);
  await page.getByText("Open the example", { exact: true }).click();
  if (source) await replaceText(page, source);
  return run(page);
}

/** Ports, ids, seals and signatures differ from one run to the next, in the terminal too. */
const steady = (output) =>
  output
    .replace(/(?<=127\.0\.0\.1(:|%3A))\d+/g, "PORT")
    .replace(/\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b/g, "UUID")
    .replace(/(?<=\.)[\w-]{43,}/g, ({ length }) => `${length} SEALED`);

async function expectSameOutput(lesson, change = (source) => source) {
  const { files } = exampleOf(lesson);
  const source = change(files["example.ts"]);
  const [printed, expected] = await Promise.all([
    inPage(lesson, source !== files["example.ts"] && source),
    inTerminal({ ...files, "example.ts": source }),
  ]);
  expect(expected).toContain("──");
  expect(steady(printed)).toBe(steady(expected));
}

test.for(lessons)("the example of $folder prints the same as in the terminal", (lesson) =>
  expectSameOutput(lesson),
);

test.for([
  [12, "[a.port, b.port])", "[a.port, b.port], { idleTimeoutSeconds: 0.5 })"],
  [12, "a.close({ noticeMs: 1000 })", "a.close({ noticeMs: 1000, graceMs: 0 })"],
  [12, "[a.port, b.port]", "[a.port, await freePort(), b.port]"],
  [11, 'section("audience");', 'section("audience"); process.exit();'],
])("so does that of lesson %i, with %s changed to %s", ([number, before, after]) =>
  expectSameOutput(lessonNumbered(number), (source) => {
    expect(source).toContain(before);
    return source.replace(before, after);
  }),
);

test("two tokens with the same claims differ, as they do on Node", async () => {
  const source = `import { startPracticeIssuer } from "mcp-workbook/practice-issuer";
    const { mint } = await startPracticeIssuer();
    console.log((await mint({ exp: 1 })) === (await mint({ exp: 1 })));`;
  expect(await inPage(lessonNumbered(11), source)).toBe("false");
});

test("an example that fails shows what it printed and why, and it has no network", async () => {
  const lesson = lessonNumbered(0);
  const elsewhere = `const cause = await fetch("${site.url}").catch(({ cause }) => cause.code);
    console.log(cause);
    setTimeout(() => { throw new Error("<b>late</b>"); });
    await new Promise(() => {});`;
  expect(await inPage(lesson, elsewhere)).toBe("ECONNREFUSED<b>late</b>");
});

test("a step opens its file of the example in place, and only Run loads the library", async () => {
  const page = await open("");
  const loaded = [];
  page.on("request", (request) => loaded.push(request.url()));
  const hasLoaded = () => loaded.some((url) => url.includes("assets/examples-"));
  await page.goto(site.url + EXERCISE);
  await shows(page, "Not yet");
  await page.goto(`${site.url}lessons/${lessonNumbered(17).id}/`, { waitUntil: "networkidle" });
  await page.getByRole("link", { name: "Open design.yaml here" }).first().click();
  await page.locator(".try + .example .cm-content:visible", { hasText: "version: 1" }).waitFor();
  await replaceText(page, "version: 1");
  expect(hasLoaded()).toBe(false);
  expect(await run(page)).toMatch(/Findings in design\.yaml: [1-9]/);
  expect(hasLoaded()).toBe(true);
});

test("a step that calls a server leads to the open panel, and one that cannot leads on", async () => {
  const page = await open(`lessons/${lessonNumbered(1).id}/`);
  await page.locator("#call-your-server").getByRole("link", { name: "Call your server" }).click();
  await shows(page, "Parameters, as JSON");
  await press(page, "From the lesson");
  await shows(page, "ticket_link");
  await page.goBack();
  await page.locator("#add-it-to-your-own-host .try").getByText("How to work on").click();
  await shows(page, "Install Node.js");
});

test("every Try it that shows a command says what to do in a browser", () => {
  const pages = lessons.map(({ id }) => site.files.get(`lessons/${id}/`));
  const tries = pages.flatMap((page) => page.match(/<div class="try">[\s\S]*?<\/div>/g) ?? []);
  expect(tries.length).toBeGreaterThan(50);
  expect(tries.filter((text) => /-- example|Press <code>/.test(text))).toEqual([]);
  const stranded = tries.filter(
    (text) =>
      /<code>(np[mx]|curl|example\.ts)/.test(text) && !/class="instead"|data-file/.test(text),
  );
  expect(stranded).toEqual([]);
});
