import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test, vi } from "vitest";
import { RIGHT } from "../classroom/classroom.suite.ts";
import { siteFor } from "../cli/site-options.ts";
import { BIN, cli, scratchFolder } from "../testing/index.suite.ts";
import { EXERCISE, open, PATIENCE_MS, shows, site, typeAll } from "./site.suite.ts";

// Every script of a build says which build it is from, so two builds share no script.
const release = vi.hoisted(() => ({ name: "old" }));
vi.mock("esbuild", async (original) => {
  const { build } = await original();
  const footer = () => ({ js: `;(globalThis.releases ??= new Set()).add("${release.name}");` });
  return {
    build: (options) => build(options.write === false ? { ...options, footer: footer() } : options),
  };
});

test("web serves the site on a free port, and says so when a port is in use", async () => {
  const cwd = scratchFolder();
  const web = spawn(process.execPath, [BIN, "web", "--port", "0", "--lessons", "1"], { cwd });
  onTestFinished(() => web.kill());
  const [line] = await once(createInterface({ input: web.stdout }), "line");
  const [url, port] = /http:\/\/127\.0\.0\.1:([1-9]\d*)\//.exec(line);
  const page = await open(EXERCISE, {}, { url, browser: site.browser });
  await typeAll(page, RIGHT);
  await shows(page, "Passed: all");

  expect(await cli(cwd, ["web", "--port", port, "--lessons", "1"])).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(`The port ${port} is in use. Choose another with --port.`),
  });
  web.kill("SIGINT");
  await once(web, "exit");
  await expect(fetch(url)).rejects.toThrow();
});

test("a new build at the same address keeps the work, is never mixed with the old, and works offline", async () => {
  const REMOVED = "lessons/multi-round-trip/";
  release.name = "new";
  const newer = await siteFor({ solutions: true, lessons: "1" });
  const releasesIn = (tab) => tab.evaluate(() => [...globalThis.releases]);
  const page = await open(EXERCISE, { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller, null, {
    timeout: PATIENCE_MS,
  });
  await typeAll(page, RIGHT);
  await shows(page, "Passed: all");
  const leftOpen = await page.context().newPage();
  await leftOpen.goto(site.url + REMOVED, { waitUntil: "networkidle" });

  expect(
    [...newer.keys()].filter((path) => /main-|runner-/.test(path) && site.files.has(path)),
  ).toEqual([]);
  site.files.clear();
  for (const [path, text] of newer) site.files.set(path, text);
  const updated = leftOpen.evaluate(
    () =>
      new Promise((resolve) =>
        navigator.serviceWorker.addEventListener("controllerchange", () => resolve()),
      ),
  );
  await page.reload();
  await shows(page, "Passed: all");
  expect(await releasesIn(page)).toEqual(["new"]);
  await updated;

  // The host no longer has the part that this tab now loads.
  const [download] = await Promise.all([
    leftOpen.waitForEvent("download"),
    leftOpen.locator("#rescue").dispatchEvent("click"),
  ]);
  expect([download.suggestedFilename(), await releasesIn(leftOpen)]).toEqual([
    "hand-in.zip",
    ["old"],
  ]);

  site.server.close().closeAllConnections();
  for (const path of ["lessons/register-an-interface/", "work/", EXERCISE]) {
    await page.goto(site.url + path, { waitUntil: "networkidle" });
    expect(await releasesIn(page), path).toEqual(["new"]);
  }
  await shows(page, "Passed: all");
  await expect(page.goto(site.url + REMOVED)).rejects.toThrow("net::ERR_");
});
