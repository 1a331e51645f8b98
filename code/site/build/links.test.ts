import { expect, test } from "vitest";
import { loadCourse } from "../../course/course.ts";
import { Links } from "./links.ts";

const course = loadCourse();
const FROM = "lessons/00-orientation";

test.for([
  ["../03-discover/README.md#a-step", "lessons/discover/#a-step"],
  ["../03-discover/", "lessons/discover/"],
  ["../../exercises/01-first-server/README.md", "exercises/first-server/"],
  ["../../docs/rules.md#rpc-1", "docs/rules/#rpc-1"],
  ["../../code/mcp/server/tools.ts", "code/mcp/server/tools-ts/"],
])("%s leads to %s", ([href, page]) => {
  expect(new Links(course).pageFor(href, FROM)).toBe(page);
});

test.for([
  "../../solutions/01-first-server/server.ts",
  "../../docs/teaching.md",
  "quiz.yaml",
  "../../docs/missing.md",
  "../../code/../../outside.ts",
])("%s gets no page", (href) => {
  const links = new Links(course);
  expect([links.pageFor(href, FROM), links.wanted.size]).toEqual([undefined, 0]);
});

test("a linked file is noted, so that its page is made", () => {
  const links = new Links(course);
  links.pageFor("../../docs/rules.md#rpc-1", FROM);
  expect([...links.wanted]).toEqual([["docs/rules.md", "docs/rules/"]]);
});

test("a rule leads to the step that teaches it, unless the site lacks that lesson", () => {
  expect(new Links(course).toRule("RPC-1").href).toBe(
    "lessons/orientation/#three-kinds-of-message",
  );
  const part = new Links({ lessons: [], exercises: [] });
  expect([part.toRule("RPC-1"), part.pageFor("../03-discover/", FROM)]).toEqual([
    undefined,
    undefined,
  ]);
});
