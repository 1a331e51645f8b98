import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { RIGHT } from "../classroom/classroom.suite.ts";
import { findProgram } from "../deploy/processes.ts";
import { EXERCISE, open, PATIENCE_MS, saved, shows, site, typeAll } from "./site.suite.ts";

const GREEDY = "const all = []; for (;;) all.push(new Array(1e6).fill(1.5));";

/**
 * Runs that answer in a browser with a small heap, which is soon full. Playwright gives up a page
 * when any of its frames crashes, so from then on the tab is driven directly.
 */
async function runOutOfMemory(...args) {
  const browser = await chromium.launch({
    executablePath: findProgram("chromium"),
    args: ["--disable-background-networking", "--js-flags=--max-old-space-size=256", ...args],
  });
  onTestFinished(() => browser.close());
  const page = await open(EXERCISE, {}, { url: site.url, browser });
  await shows(page, "Not yet");
  const tab = await page.context().newCDPSession(page);
  await Promise.all([page.waitForEvent("crash"), typeAll(page, GREEDY)]);
  const run = async (expression) =>
    (await tab.send("Runtime.evaluate", { expression })).result.value;
  const textOf = (selector) =>
    expect.poll(() => run(`document.querySelector("${selector}").textContent`), {
      timeout: PATIENCE_MS,
    });
  async function type(text) {
    await run('document.execCommand("selectAll")');
    await tab.send("Input.insertText", { text });
  }
  return { tab, run, textOf, type };
}

test("an answer that eats memory gets a named verdict, and the next answer is checked", async () => {
  const { textOf, type } = await runOutOfMemory();
  await textOf(".results").toContain("Your code ran out of memory. Look for");
  await type(RIGHT);
  await textOf("#status").toContain("Passed: all");
});

test("a right answer that is typed before that verdict comes does not get it", async () => {
  const { textOf, type } = await runOutOfMemory();
  await type(RIGHT);
  await textOf("#status").toContain("Passed: all");
});

test("where that answer takes the page with it, the work is kept and a reload does not run it", async () => {
  // The frame then has no process of its own.
  const { tab, run, textOf } = await runOutOfMemory("--disable-site-isolation-trials");
  for (let reloads = 0; reloads < 2; reloads++) {
    await tab.send("Page.reload");
    await textOf("#status").toContain("was not run again");
    await textOf(".cm-content").toBe(GREEDY);
    // So that only the next load can show it again.
    await run('document.querySelector("#status").remove()');
  }
});

test("what was typed just before the tab crashed is there afterwards", async () => {
  const page = await open(EXERCISE);
  await shows(page, "Not yet");
  const tab = await page.context().newCDPSession(page);
  const crashed = page.waitForEvent("crash");
  await typeAll(page, RIGHT);
  await page.keyboard.type("// the last key");
  // A crashed tab sends no reply.
  tab.send("Page.crash").catch(() => {});
  await crashed;
  const next = await page.context().newPage();
  await next.goto(site.url + EXERCISE);
  await shows(next, "Passed: all");
  expect(await saved(next)).toBe(`${RIGHT}// the last key`);
});
