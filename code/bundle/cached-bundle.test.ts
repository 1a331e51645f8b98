import { randomUUID } from "node:crypto";
import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventually, scratchFolder } from "../testing/index.suite.ts";
import { cachedBundle } from "./cached-bundle.js";

test("a bundle is used again until a source changes, even to the same size and date", async () => {
  const sources = scratchFolder({
    "main.ts": 'import "./part.ts";',
    "part.ts": 'console.log("old");',
  });
  const name = `test-${randomUUID()}`;
  async function bundle() {
    const folder = await cachedBundle(name, { entryPoints: [join(sources, "main.ts")] });
    const record = join(dirname(folder), `${name}-${process.version}.json`);
    onTestFinished(() =>
      [folder, record].map((path) => rmSync(path, { recursive: true, force: true })),
    );
    return folder;
  }
  expect(await bundle()).toBe(await bundle());

  const part = join(sources, "part.ts");
  const { atime, mtime, ctimeMs } = statSync(part);
  // File times move in steps, so the save is repeated until the file system can tell it apart.
  await eventually(() => {
    writeFileSync(part, 'console.log("new");');
    utimesSync(part, atime, mtime);
    expect(statSync(part).ctimeMs).not.toBe(ctimeMs);
  });
  expect(readFileSync(join(await bundle(), "main.js"), "utf8")).toContain('"new"');
});
