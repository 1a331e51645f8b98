import { check, connect, expect } from "mcp-workbook/harness";
import { createServer } from "./server.ts";

async function listTools() {
  const { result } = await connect(createServer()).request("tools/list");
  return result.tools;
}

async function listedSubtract() {
  const tool = (await listTools()).find(({ name }) => name === "subtract");
  expect(tool, 'Register a tool named "subtract"').toBeDefined();
  return tool;
}

async function subtract(args) {
  await listedSubtract();
  return connect(createServer()).callTool("subtract", args);
}

check("lists subtract, with a description", "TOOL-1", async () => {
  const { description = "" } = await listedSubtract();
  expect(description.trim(), "Give subtract a description").not.toBe("");
});

check("keeps the list alphabetical", "WB-1", async () => {
  const names = (await listTools()).map(({ name }) => name);
  expect(names, "The list needs all three tools").toEqual(["add", "subtract", "sum"]);
});

check("returns a minus b as structured content", "TOOL-10", async () => {
  for (const [a, b] of [
    [9, 4],
    [4, 9],
    [0, -7],
    [-12, -12],
    [1_000_003, 17],
  ]) {
    const { result } = await subtract({ a, b });
    expect(result?.structuredContent, `${a} minus ${b}`).toEqual({ difference: a - b });
  }
});

check("repeats the result as JSON text", "TOOL-11", async () => {
  const { result } = await subtract({ a: 20, b: 8 });
  const texts = (result?.content ?? []).map(({ text = "" }) => text.replace(/\s/g, ""));
  expect(texts, "A text block needs the same JSON").toContain('{"difference":12}');
});

check("describes its arguments in its input schema", "TOOL-1", async () => {
  const { inputSchema } = await listedSubtract();
  const why = "A model cannot see the handler, so the input schema has to";
  expect(inputSchema.properties, `${why} say that a and b are integers`).toMatchObject({
    a: { type: "integer" },
    b: { type: "integer" },
  });
  expect(inputSchema.required?.toSorted(), `${why} require a and b`).toEqual(["a", "b"]);
  const closed = inputSchema.additionalProperties ?? inputSchema.unevaluatedProperties;
  expect(closed, `${why} forbid other arguments, as that of add does`).toBe(false);
});

check("promises an integer difference in its output schema", "TOOL-10", async () => {
  const { outputSchema } = await listedSubtract();
  expect(outputSchema, "The output schema has to describe the result").toMatchObject({
    type: "object",
    properties: { difference: { type: "integer" } },
    required: ["difference"],
  });
});

for (const [what, cases] of [
  ["a missing argument", [{ a: 5 }, { b: 5 }]],
  [
    "values that are not integers",
    [
      { a: 2.5, b: 1 },
      { a: 2, b: 0.5 },
      { a: "7", b: 1 },
    ],
  ],
  ["an extra argument", [{ a: 5, b: 2, c: 1 }]],
]) {
  check(`refuses ${what} with a tool error`, "TOOL-9", async () => {
    for (const args of cases) {
      const { result } = await subtract(args);
      expect(result?.isError, `The input schema has to refuse ${what}`).toBe(true);
    }
  });
}
