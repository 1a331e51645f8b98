import { expect, test } from "vitest";
import { loadCourse } from "../../course/course.ts";
import { exampleOf } from "./example-files.ts";
import { isCheckedInBrowser, runsInBrowser } from "./in-browser.ts";

const SERVES = 'import {\n  McpServer,\n  serveHttp,\n} from "mcp-workbook/server";';

test.for([
  [SERVES, true],
  ['import { readFileSync } from "node:fs";', true],
  ['import type { ChildProcess } from "node:child_process";', true],
  ['import { spawn } from "node:child_process";', false],
  ['import { writeFileSync } from "node:fs";', false],
  ['import { StdioTransport } from "mcp-workbook/client";', false],
])("for an example, %j gives %s", ([source, runs]) => {
  expect(runsInBrowser(source)).toBe(runs);
});

test("an exercise is not checked in a browser if it or its checks need an operating system", () => {
  const plain = 'import { check } from "mcp-workbook/harness";';
  expect(isCheckedInBrowser({}, plain)).toBe(true);
  expect(isCheckedInBrowser({ needs: ["sdk"] }, plain)).toBe(true);
  expect(isCheckedInBrowser({ needs: ["sdk", "files"] }, plain)).toBe(false);
  expect(isCheckedInBrowser({}, SERVES)).toBe(false);
});

test("an example has the files that it names, and every example of the course can run", () => {
  const examples = loadCourse().lessons.map(exampleOf);
  expect(Object.keys(examples[17].files)).toEqual(["example.ts", "design.yaml", "draft.yaml"]);
  expect([examples[17].needsSdk, examples[21].needsSdk]).toEqual([false, true]);
  const sources = examples.flatMap(({ files }) => Object.values(files));
  expect(sources.filter((source) => !runsInBrowser(source))).toEqual([]);
});
