import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../testing/index.suite.ts";
import { needsInstall } from "./install.js";

const one = { "node_modules/a": { version: "1.0.0" } };

test.each([
  ["a fresh clone", one, undefined, true],
  ["a finished install", one, one, false],
  ["a pull that adds a package", { ...one, "node_modules/b": { version: "1.0.0" } }, one, true],
  ["a pull that changes a version", { "node_modules/a": { version: "2.0.0" } }, one, true],
  ["another platform's package", { ...one, "node_modules/b": { optional: true } }, one, false],
  ["a learner's install", { ...one, "node_modules/b": { dev: true } }, one, false],
  ["npm test after that", { ...one, "node_modules/b": { dev: true } }, one, true, true],
])("whether %s needs an install", (_case, wanted, installed, expected, withTools = false) => {
  const root = scratchFolder({
    "package-lock.json": JSON.stringify({ packages: { "": {}, ...wanted } }),
    ...(installed && {
      "node_modules/.package-lock.json": JSON.stringify({ packages: installed }),
    }),
  });
  expect(needsInstall(pathToFileURL(`${root}/`), { withTools })).toBe(expected);
});
