import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadCourse } from "../course/course.ts";
import { scratchFolder, spyOn } from "../testing/index.suite.ts";
import { diagram, excerpt, outputSections } from "./blocks.ts";
import { generatedPage } from "./generate.ts";
import { Inspection } from "./inspection.ts";
import { lessonStarter } from "./starters.ts";

const SOURCE = `export function add(a, b) {
  // #region sum
  if (a) {
    return a + b;
  }
  // #endregion
}
const addend = 1;
`;

describe("blocks", () => {
  test.each([
    ["sum", "if (a) {\n  return a + b;\n}"],
    ["add", "export function add(a, b) {\n  if (a) {\n    return a + b;\n  }\n}"],
    ["addend", "const addend = 1;"],
  ])("the excerpt #%s has its lines, with no margin and no markers", (name, text) => {
    const folder = scratchFolder({ "sums.ts": SOURCE });
    expect(excerpt(`./sums.ts#${name}`, folder)).toEqual({ language: "ts", text });
    expect(() => excerpt(`./sums.ts#${name}s`, folder)).toThrow(`named ${name}s`);
  });

  test("output is cut into sections, and is the same from run to run", () => {
    const [a, b] = [crypto.randomUUID(), crypto.randomUUID()];
    const output = `Before\n── One ──\n${a} ${b} ${a}\n── Two ──\n127.0.0.1:41234 localhost:3000\n`;
    expect([...outputSections(output)]).toEqual([
      ["One", "<uuid-1> <uuid-2> <uuid-1>"],
      ["Two", "127.0.0.1:<port> localhost:3000"],
    ]);
  });

  test("arrows and notes become a diagram", () => {
    const output = "Client → Server: a; b\n  a body\n[Server] thinks\nServer → Client: result";
    expect(diagram(output).text.split("\n  ")).toEqual([
      "sequenceDiagram",
      "participant P1 as Client",
      "participant P2 as Server",
      "P1->>P2: a#59; b",
      "Note over P2: thinks",
      "P2-->>P1: result",
    ]);
    expect(() => diagram("only text")).toThrow("no arrows");
  });
});

describe("regenerating", () => {
  const PAGE = "lessons/50-sums/README.md";

  function lessonWith(more) {
    const files = { ...lessonStarter("50-sums"), "lessons/50-sums/sums.ts": SOURCE };
    const root = scratchFolder({ ...files, [PAGE]: files[PAGE] + more });
    const lesson = loadCourse(root).lessons.at(-1);
    async function regenerate(isFrozen) {
      const log = spyOn(console, "log").mockReset().mockReturnValue();
      const inspection = new Inspection(root, isFrozen);
      await inspection.regenerate(lesson.folder, () => generatedPage(lesson));
      return [inspection.faults, ...log.mock.calls.flat()];
    }
    return { regenerate, page: () => readFileSync(join(root, PAGE), "utf8") };
  }

  test("a page gets its question, its excerpt and its rule links, and then stays as it is", async () => {
    const { regenerate, page } = lessonWith(
      "\nSee [TOOL-1].\n\n<!-- excerpt: ./sums.ts#addend -->\n",
    );
    const before = page();
    expect(await regenerate(true)).toEqual([1, expect.stringContaining(`${PAGE} is out of date`)]);
    expect(page()).toBe(before);

    expect(await regenerate()).toEqual([0, `  wrote ${PAGE}`]);
    expect(page()).toMatch(/^(\d)\. The model$.*^\1\. \*\*Right\.\*\* Tools are meant/ms);
    expect(page()).toContain(
      "```ts\nconst addend = 1;\n```\n\n[TOOL-1]: ../../docs/rules.md#tool-1\n",
    );
    expect(await regenerate(true)).toEqual([0]);
  });

  test.each([
    ["<!-- question: absent -->", "this lesson has no question with the id absent"],
    ["<!-- output: Absent -->", 'example.ts has no section("Absent")'],
    ["See [TOOL-999].", "TOOL-999"],
  ])("%s is a fault, and the page is left alone", async (line, cause) => {
    const { regenerate, page } = lessonWith(`\n${line}\n`);
    const before = page();
    expect([await regenerate(), page()]).toEqual([[1, expect.stringContaining(cause)], before]);
  });

  test("an answer in a stub's place is backed up before the stub is written", async () => {
    const root = scratchFolder({ "exercises/50-sums/server.ts": "// My answer" });
    const path = join(root, "exercises/50-sums/server.ts");
    spyOn(console, "log").mockReturnValue();
    await new Inspection(root).regenerate("50-sums", () => new Map([[path, "// The stub"]]));
    const texts = readdirSync(root, { recursive: true })
      .filter((name) => statSync(join(root, name)).isFile() && name.includes("server"))
      .map((name) => readFileSync(join(root, name), "utf8"));
    expect(texts.toSorted()).toEqual(["// My answer", "// The stub"]);
  });
});
