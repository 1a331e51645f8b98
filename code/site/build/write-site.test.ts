import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../testing/index.suite.ts";
import { checkSiteFolder, writeSite } from "./write-site.ts";

const siteOf = (files) => new Map(Object.entries(files));

test("a later site replaces the earlier one's files, and no others", () => {
  const out = scratchFolder({ CNAME: "example.org" });
  checkSiteFolder(out);
  writeSite(siteOf({ "": "old", "solution/": "a secret" }), out);
  expect(readFileSync(join(out, "solution", "index.html"), "utf8")).toBe("a secret");
  writeFileSync(join(out, "mine.txt"), "");
  checkSiteFolder(out);
  writeSite(siteOf({ "": "new" }), out);
  expect(readdirSync(out).sort()).toEqual([
    ".mcp-workbook-site.json",
    ".nojekyll",
    "CNAME",
    "index.html",
    "mine.txt",
  ]);
  expect(readFileSync(join(out, "index.html"), "utf8")).toBe("new");
});

test("a list of earlier files cannot remove one outside the folder", () => {
  const list = JSON.stringify({ paths: ["../mine.txt"] });
  const root = scratchFolder({ "mine.txt": "kept", "out/.mcp-workbook-site.json": list });
  writeSite(siteOf({}), join(root, "out"));
  expect(readFileSync(join(root, "mine.txt"), "utf8")).toBe("kept");
});

test.for([".", "notes.txt"])("refuses %s, which is someone's own", (out) => {
  const root = scratchFolder({ "notes.txt": "" });
  expect(() => checkSiteFolder(join(root, out))).toThrow("a new or an empty folder");
});
