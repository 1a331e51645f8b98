import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { expect, test } from "vitest";
import { RIGHT } from "../classroom/classroom.suite.ts";
import { initWorkspace } from "../course/init.ts";
import { cli, scratchFolder } from "../testing/index.suite.ts";
import { openSite } from "./browser.ts";
import { EXERCISE, open, press, shows, site, typeAll } from "./site.suite.ts";

test("a lesson can be read with no script, and with one it has questions, routes and an example", async () => {
  const plain = await open("lessons/register-an-interface/", { javaScriptEnabled: false });
  await plain.locator(".rule:visible").first().click();
  expect(await plain.locator("[popover]:visible").textContent()).toMatch(/^[A-Z]+-\d+ \([A-Z]+\)/);
  await plain.locator(".question summary").first().click();
  await shows(plain, "Right.");

  const page = await open("", {});
  await page.waitForLoadState("networkidle");
  await page.getByLabel(/^ ?Core/).check();
  await page.goto(plain.url(), { waitUntil: "networkidle" });
  const steps = () => page.locator("section[data-routes]:visible").count();
  const onCore = await steps();
  await page.goto(`${plain.url()}#exercise-resource-and-prompt`);
  await page.locator("#exercise-resource-and-prompt").waitFor();
  await page.goto(plain.url(), { waitUntil: "networkidle" });
  await press(page, "Show every step");
  expect(await steps()).toBeGreaterThan(onCore);
  await page.locator(".question input").first().check();
  await press(page, "Check my answer");
  await page.reload();
  await shows(page, /^(Right|Not quite)\.$/, "output");

  await press(page, "Open the example");
  await typeAll(page, 'import { section } from "mcp-workbook/example";\nsection("mi" + "ne");');
  await page.getByRole("button", { name: "Run" }).click();
  await shows(page, "── mine ──");
});

test("search, the wire, the replicas and the designer", async () => {
  const page = await open("search/?q=idempotency+key");
  expect(await page.locator("#results a").first().getAttribute("href")).toMatch(
    /reliability|idempotency|glossary/,
  );

  await page.goto(`${site.url}wire/`);
  await page.locator("#request").selectOption("Confirm the deletion of a ticket");
  await page.locator("#fault").selectOption("altered state");
  await page.getByLabel("200, with error").check();
  await press(page, "Send");
  await shows(page, /Right\..*seal is broken/, "#exchange");
  expect((await page.locator("#exchange pre").allTextContents()).join()).toMatch(
    /Mcp-Name: delete_ticket[\s\S]*-32602/,
  );

  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site.url}replicas/`);
  await shows(page, "Answered: 0");
  await press(page, "Send a request");
  await shows(page, "Replica 2: 404");
  await page.getByLabel("Is stateless").check();
  await press(page, "Kill replica 1");
  for (let count = 0; count < 3; count++) await press(page, "Send a request");
  await shows(page, "Answered: 3. Failed: 0.");

  await page.goto(`${site.url}designer/`);
  await shows(page, "meets every criterion");
  await typeAll(page, "version: 1\nnmae: <b>");
  await shows(page, "Go to line 2");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toBe("version: 1\nnmae: <b>");
});

test("after one visit it works offline, and a new version keeps the work", async () => {
  const own = await openSite({ lessons: "1" });
  const page = await open("", { serviceWorkers: "allow" }, own);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await page.goto(own.url + EXERCISE);
  await typeAll(page, RIGHT);
  own.files.set(EXERCISE, own.files.get(EXERCISE).replace("<main", "<p>A new version</p><main"));
  await page.reload();
  await shows(page, "A new version", "body");

  own.server.close().closeAllConnections();
  await page.goto(`${own.url}lessons/register-an-interface/`);
  await page.goto(own.url + EXERCISE);
  await shows(page, "Passed: all");
  await own.close();
});

const KINDS = [
  "",
  "lessons/multi-round-trip/",
  EXERCISE,
  "exercises/path-scope/",
  "wire/",
  "replicas/",
  "designer/",
  "search/?q=handle",
  "work/",
  "local/",
  "docs/rules/",
];

test.for([
  ["light", 1400],
  ["dark", 390],
])(
  "in %s at %i pixels, no kind of page has a serious axe finding or scrolls sideways",
  async ([colorScheme, width]) => {
    const page = await open("", { colorScheme, viewport: { width, height: 850 } });
    for (const path of KINDS) {
      await page.goto(site.url + path, { waitUntil: "networkidle" });
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      expect(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        path,
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(width);
    }
  },
);

test("every link of every page leads to a page of the site, and to a place on it", () => {
  const broken = [];
  for (const [path, text] of [...site.files].filter(([name]) => /(^|\/)$/.test(name))) {
    for (const [, href] of text.matchAll(/<a [^>]*href="(?!https?:)([^"]*)"/g)) {
      const [target, place] = new URL(
        href.replace(/&#(\d+);/g, (_all, code) => String.fromCharCode(code)),
        site.url + path,
      ).href
        .slice(site.url.length)
        .split("#");
      const page = site.files.get(target);
      if (page === undefined || (place && !page.includes(` id="${place}"`)))
        broken.push(`${path}: ${href}`);
    }
  }
  expect(broken).toEqual([]);
});

test("site writes an assignment with no solutions over an earlier site, and keeps other files", async () => {
  const root = scratchFolder({ "taken/notes.txt": "mine", "out/CNAME": "example.com" });
  expect((await cli(root, ["site", "--out", "taken"])).stderr).toContain("has other files in it");
  await cli(root, ["site", "--out", "out", "--lessons", "1-2"]);
  initWorkspace(join(root, "set"), { lessons: ["register-an-interface"], solutions: false });
  expect((await cli(root, ["site", "--out", "out", "--assignment", "set"])).status).toBe(0);

  const texts = readdirSync(join(root, "out"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), "utf8")]);
  const leak = new RegExp(
    `structured\\(\\{ difference: a - b|"correct":true|<summary>Answer<|${process.cwd()}`,
  );
  expect(texts.filter(([, text]) => leak.test(text)).map(([name]) => name)).toEqual([]);
  expect(readdirSync(join(root, "out", "lessons"))).toEqual(["register-an-interface"]);
  expect(existsSync(join(root, "out", "CNAME"))).toBe(true);
});
