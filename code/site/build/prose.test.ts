import { expect, test } from "vitest";
import { loadCourse } from "../../course/course.ts";
import { Links } from "./links.ts";
import { Prose } from "./prose.ts";

const glossary = new Map([
  ["host", "The application."],
  ["input schema", "What a tool takes."],
]);
const newProse = () =>
  new Prose("exercises/first-server/", "exercises/01-first-server", {
    links: new Links(loadCourse()),
    glossary,
  });
const rendered = (markdown) => newProse().block(markdown).text;

test("a link is relative to the page, and one that leads to no page becomes text", () => {
  expect(rendered("[a](../../docs/rules.md)")).toContain('<a href="../../docs/rules/">a</a>');
  expect(rendered("[a](hints.md) [b](javascript:alert(1))")).toBe("<p>a b</p>\n");
});

test("quoted text keeps the targets of its links", () => {
  const prose = newProse();
  const { text } = prose.quoted("[a](#step) [b](../03-discover/)", "lessons/00-orientation");
  expect(text.match(/(?<=href=")[^"]+/g)).toEqual([
    "../../lessons/orientation/#step",
    "../../lessons/discover/",
  ]);
  expect(prose.block("[a](README.md)").text).toContain("exercises/first-server/");
});

test("of all markup, only folded details are kept", () => {
  const text = rendered(
    "<details>\n<summary>a</summary>\n<script>b</script><!-- c -->\n</details>",
  );
  expect(text.match(/<[^>]+>/g)).toEqual(["<details>", "<summary>", "</summary>", "</details>"]);
  expect(rendered("![a](https://example.com/a.png)")).toBe("<p>a</p>\n");
});

test("a rule is explained in place, and an id that is no rule stays as it is", () => {
  const prose = newProse();
  expect(prose.block("[RPC-1] [NOPE-1]").text).toMatch(/"rule-RPC-1">RPC-1<\/button> \[NOPE-1\]/);
  expect(prose.notes().text).toMatch(/^<div popover id="rule-RPC-1"><b>RPC-1 \(MUST\)/);
});

test("a term is explained once, and a single word only where it is bold", () => {
  const text = rendered("A host. A **host**, a **host**. Input schemas, an input schema.");
  expect([...text.matchAll(/>([^<]+)<\/button>/g)].map(([, term]) => term)).toEqual([
    "host",
    "Input schemas",
  ]);
  expect(text).toContain("<p>A host. A <strong><button");
});

test("a label has no button in it", () => {
  expect(newProse().inline("An input schema [RPC-1]").text).toBe("An input schema [RPC-1]");
});
