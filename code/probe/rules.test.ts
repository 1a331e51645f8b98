import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bundledCommand } from "../testing/bundled.suite.ts";
import { scratchFolder } from "../testing/index.suite.ts";
import { PROBED_RULES, probe } from "./index.ts";
import { MUTANTS, PARTS, STDIO_MUTANTS } from "./mutants.suite.ts";
import { serveWith } from "./sound-server.suite.ts";

const failures = ({ findings }) =>
  findings
    .filter(({ status }) => status === "failed")
    .map(({ rule }) => rule)
    .toSorted();
const OPTIONS = { tool: { name: "a", arguments: { region: "eu" } }, timeoutMs: 20_000 };

test("the sound server passes, and every rule has a server that breaks it", async () => {
  const report = await probe({ url: await serveWith() }, OPTIONS);
  expect([report.era, failures(report)]).toEqual(["modern", []]);
  expect(report.findings.filter(({ status }) => status === "passed").length).toBeGreaterThan(50);
  expect(Object.keys({ ...MUTANTS, ...STDIO_MUTANTS }).toSorted()).toEqual(PROBED_RULES.toSorted());
  for (const { level } of report.findings) expect(["MUST", "SHOULD"]).toContain(level);
});

test("a tool that runs as a task is followed to its result", async () => {
  const { findings } = await probe({ url: await serveWith({ asTask: true }) }, OPTIONS);
  const passed = findings.filter(({ status }) => status === "passed").map(({ rule }) => rule);
  expect(failures({ findings })).toEqual([]);
  expect(passed).toEqual(
    expect.arrayContaining(["TASK-2", "TASK-3", "TASK-4", "TASK-5", "TOOL-10"]),
  );
});

describe("a server that breaks one rule fails that rule, and no other", () => {
  test.each(Object.entries(MUTANTS))("%s", async (rule, mutant) => {
    const report = await probe({ url: await serveWith(mutant), token: "good" }, OPTIONS);
    expect(failures(report)).toEqual([rule, ...(mutant.also ?? [])].toSorted());
    const finding = report.findings.find((candidate) => candidate.rule === rule);
    expect(finding).toMatchObject({
      exchange: expect.stringContaining("→"),
      spec: expect.stringContaining("https://"),
      lesson: expect.stringMatching(/^\d\d-/),
    });
  });

  test.each(PARTS)("%s: %s", async (rule, part, mutant) => {
    const report = await probe({ url: await serveWith(mutant) }, OPTIONS);
    expect(failures(report)).toEqual([rule]);
    expect(report.findings.find((finding) => finding.rule === rule).message).toContain(part);
  });

  test.each(Object.entries(STDIO_MUTANTS))("%s", async (rule, fault) => {
    const source = `import { serveStdio } from "mcp-workbook/server";
      import { createDemoServer } from "mcp-workbook/servers";
      ${fault} serveStdio(createDemoServer());`;
    const command = await bundledCommand(
      join(scratchFolder({ "server.mts": source }), "server.mts"),
    );
    expect(failures(await probe({ command }, { timeoutMs: 20_000 }))).toEqual([rule]);
  });
});
