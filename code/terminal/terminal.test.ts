import stringWidth from "fast-string-width";
import { expect, test } from "vitest";
import { loadCourse, readPage } from "../course/course.ts";
import { fc } from "../testing/index.suite.ts";
import { drawDiagram } from "./diagram.ts";
import { formatJson } from "./json.ts";
import { renderMarkdown } from "./markdown.ts";
import { safe } from "./style.ts";
import { wrapLines } from "./wrap.ts";

test.each([40, 80])("every lesson and task fits %i columns", (width) => {
  const { lessons, exercises } = loadCourse();
  for (const unit of [...lessons, ...exercises]) {
    const page = renderMarkdown(readPage(unit), width);
    expect(
      page.split("\n").filter((line) => stringWidth(line) > width),
      unit.folder,
    ).toEqual([]);
    expect(page).not.toMatch(/<!--|sequenceDiagram/);
  }
});

test("a diagram is drawn as text", () => {
  const mermaid =
    "participant P1 as Client\nparticipant P2 as Server\nP1->>P2: a#59; b\nP2-->>P1: result";
  expect(drawDiagram(mermaid, 32).split("\n")).toEqual([
    "Client                   Server",
    "   │ a; b                   │",
    "   │───────────────────────>│",
    "   │ result                 │",
    "   │<───────────────────────│",
    "   │                        │",
  ]);
});

test("formatted JSON, made safe, is the same JSON", () => {
  const value = fc.oneof(fc.jsonValue({ stringUnit: "binary" }), fc.constant(["\x9b31m\u202e"]));
  fc.assert(
    fc.property(
      value,
      (json) => JSON.stringify(JSON.parse(safe(formatJson(json, 20)))) === JSON.stringify(json),
    ),
  );
});

test("wrapping adds nothing inside a long token", () => {
  const token = "0123456789".repeat(20);
  expect(wrapLines(`  ${token}`, 40).replace(/\n? {2,}/g, "")).toBe(token);
  expect(wrapLines(`  ${token}`, 40)).not.toMatch(/\d \d/);
});

test("escapes are shown, not obeyed", () => {
  expect(safe("a\x1b]0;title\x07\rb\x9b\r\nسلام\t")).toBe(
    "a\\u001b]0;title\\u0007\\u000db\\u009b\nسلام\t",
  );
});
