import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { ANSWER, handIn, RIGHT, STUB, WRONG } from "../classroom/classroom.suite.ts";
import { loadCourse } from "../course/course.ts";
import { initWorkspace } from "../course/init.ts";
import { versionsOf } from "../course/regions.ts";
import { cli, scratchFolder } from "../testing/index.suite.ts";
import { EXERCISE, open, PATIENCE_MS, press, saved, shows, site, typeAll } from "./site.suite.ts";

test("from the front page to a hand-in that grade scores, by keyboard", async () => {
  const page = await open("");
  await press(page, "subtract-tool");
  await shows(page, "Not yet");
  await typeAll(page, WRONG);
  await shows(page, "has to return a minus b");
  await press(page, "Hint 1");
  await typeAll(page, RIGHT);
  await shows(page, "Passed: all");

  await press(page, "Try your server");
  await press(page, "Prepare a call to subtract");
  await page.locator("#params").fill('{"name":"subtract","arguments":{"a":9,"b":4}}');
  await press(page, "Send");
  await shows(page, '"difference": 5', "#reply");

  await press(page, "Go on with");
  await shows(page, "✓ passed");
  await press(page, "Your work");
  await page.locator("html.scripted").waitFor();
  await page.waitForLoadState("networkidle");
  await page.getByLabel("Your name").fill("Student One");
  const root = scratchFolder();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download hand-in.zip"),
  ]);
  await download.saveAs(join(root, "in", download.suggestedFilename()));

  await cli(root, ["grade", "in", "--out", "out", "--lessons", "1"]);
  expect(JSON.parse(readFileSync(join(root, "out", "grades.json"), "utf8"))).toMatchObject([
    { student: "Student One", points: 1, maxPoints: 3, selfReported: { hints: 1 } },
  ]);

  const local = join(root, "local");
  initWorkspace(local, { lessons: ["register-an-interface"] });
  writeFileSync(join(local, ANSWER), "// mine");
  const { stdout } = await cli(local, ["load", "../in/hand-in.zip"]);
  expect(
    [ANSWER, /now (.*)/.exec(stdout)[1]].map((path) => readFileSync(join(local, path), "utf8")),
  ).toEqual([RIGHT, "// mine"]);
});

// The others load the same scripts as the core ones.
const heaviest = loadCourse().exercises.filter(({ core, needs }) => core || needs?.includes("sdk"));

test.for(heaviest)("$id is checked and solved after under 600 KB", async (exercise) => {
  const path = `exercises/${exercise.id}/`;
  const page = await (await open("work/")).context().newPage();
  const asked = new Set();
  page.on("request", (request) => asked.add(request.url().slice(site.url.length)));
  // The editor's types come after the first verdict, and no verdict waits for them.
  await page.route(/\/typing-\w+\.js$/, () => {});
  await page.goto(site.url + path);
  await shows(page, "Not yet");
  await typeAll(page, versionsOf(exercise).solution);
  await shows(page, "Passed: all");
  const sizes = [...asked]
    .filter((name) => site.files.has(name) && !name.includes("/typing-"))
    .map((name) => gzipSync(site.files.get(name)).length);
  expect([...asked]).toContainEqual(expect.stringMatching(/runner-\w+\.js$/));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(600_000);
});

test("a check whose script does not come says so, and the next one tries again", async () => {
  const page = await open("work/");
  await page.route(/\/runner-\w+\.js$/, (route) => route.abort(), { times: 1 });
  await page.goto(site.url + EXERCISE);
  await shows(page, "could not be loaded", "#status");
  await typeAll(page, RIGHT);
  await shows(page, "Passed: all");
});

test("work survives a reload, a second tab, a reset and a loaded hand-in", async () => {
  const page = await open(EXERCISE);
  const other = await page.context().newPage();
  await other.goto(site.url + EXERCISE);
  await shows(other, "Not yet");
  await typeAll(page, "// typed in the first tab");
  await shows(other, "typed in the first tab");
  await page.reload();
  await shows(page, "typed in the first tab");

  await press(page, "Reset");
  expect(await saved(page)).toBe(STUB);
  await page.reload();
  await press(page, "Undo the reset");
  expect(await saved(page)).toBe("// typed in the first tab");

  await other.goto(`${site.url}work/`, { waitUntil: "networkidle" });
  await other
    .locator("#file")
    .setInputFiles({ name: "a.zip", mimeType: "", buffer: Buffer.from("not a zip") });
  await shows(other, "nothing was changed");
  await other
    .locator("#file")
    .setInputFiles({ name: "a.zip", mimeType: "", buffer: await handIn(RIGHT) });
  await shows(other, "Answers loaded: 1. Earlier versions kept: 1.");
  await shows(page, "Passed: all");
  await press(page, "Earlier versions");
  await press(page, "Bring back");
  expect(await saved(page)).toBe("// typed in the first tab");
});

test("a browser that cannot save says so, and the work can still be downloaded", async () => {
  const page = await open(EXERCISE);
  await shows(page, "Not yet");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await typeAll(page, RIGHT);
  await shows(page, "cannot save your work", "body");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download hand-in.zip"),
  ]);
  const root = scratchFolder();
  await download.saveAs(join(root, "hand-in.zip"));
  initWorkspace(root, { lessons: ["register-an-interface"] });
  await cli(root, ["load", "hand-in.zip"]);
  expect(readFileSync(join(root, ANSWER), "utf8")).toBe(RIGHT);
});

test("bad code gets a named verdict, and reaches nothing", async () => {
  const page = await open(EXERCISE);
  const markup = "<img src=x onerror=alert(1)>";
  for (const [code, cause] of [
    ["for (;;) {}", "endless loop"],
    ['for (;;) console.log("x".repeat(999));', "flooded the console"],
    [`throw new Error("${markup}")`, markup],
    [`await fetch("${site.url}")`, "fetch is not available"],
    ["indexedDB.open('x')", "reading 'open'"],
    ['(() => {}).constructor("return self")()', "not a valid constructor"],
    [RIGHT, "Passed: all"],
  ]) {
    await typeAll(page, code);
    await shows(page, cause, ".results");
  }
  expect(await page.locator("main img").count()).toBe(0);
  // What is left if the compartment fails: the frame has no storage and no network.
  const reach = (url) =>
    Promise.allSettled([(async () => localStorage.length)(), fetch(url)]).then((all) =>
      all.map(({ status }) => status),
    );
  expect(await page.frames()[1].evaluate(reach, site.url)).toEqual(["rejected", "rejected"]);
});

test("the editor has the library's types, and the solution waits for a yes", async () => {
  const page = await open(EXERCISE);
  await typeAll(
    page,
    'import { McpServer, text } from "mcp-workbook/server";\ntext(1);\nnew McpServer({ name: "a", version: "1" })',
  );
  await page.locator(".cm-lintRange-error").waitFor({ timeout: PATIENCE_MS });
  expect(await page.locator(".cm-lintRange-error").allTextContents()).toEqual(["1"]);
  await page.keyboard.type(".resourceT");
  await shows(page, "resourceTemplate", ".cm-tooltip-autocomplete");
  await page.keyboard.press("Escape");
  await page.locator(".cm-line").nth(1).getByText("text").hover();
  await shows(page, /text\(\w+: string\)/, ".hover");

  page.once("dialog", (dialog) => dialog.dismiss());
  await press(page, "Show the solution");
  expect(await page.locator("#solution").isVisible()).toBe(false);
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Show the solution");
  await shows(page, "a - b", ".diff");
});
