import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../testing/index.suite.ts";
import { ROOT } from "./cached-bundle.js";
import { addCompiled, removeCompiled } from "./compile-package.ts";
import { compiledExports } from "./exports.ts";

const manifest = readFileSync(join(ROOT, "package.json"), "utf8");
const { exports } = JSON.parse(manifest);

test("a packed copy has the library for Node and for other runtimes, and the rest for Node", () => {
  const compiled = compiledExports(exports);
  expect(compiled["./server"]).toMatchObject({
    "mcp-workbook-source": exports["./server"],
    node: { types: "./dist/types/mcp/node/server.d.ts", default: "./dist/node/server.js" },
    default: { types: "./dist/types/mcp/server/index.d.ts", default: "./dist/web/server.js" },
  });
  expect(compiled["./probe"]).toEqual({
    "mcp-workbook-source": "./code/probe/index.ts",
    types: "./dist/types/probe/index.d.ts",
    default: "./dist/node/probe.js",
  });
  expect(compiledExports(compiled)).toEqual(compiled);
});

test("packing leaves a clone's package.json as it was, to the byte", () => {
  const clone = scratchFolder({ "package.json": manifest });
  const read = (path) => readFileSync(join(clone, path), "utf8");
  addCompiled(clone, scratchFolder({ "node/server.js": "compiled" }));
  expect([read("package.json") === manifest, read("dist/node/server.js")]).toEqual([
    false,
    "compiled",
  ]);
  removeCompiled(clone);
  expect(read("package.json")).toBe(manifest);
  expect(() => read("dist/node/server.js")).toThrow("ENOENT");
});
