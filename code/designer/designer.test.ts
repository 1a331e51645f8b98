import { execFile } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Lexer, walkTokens } from "marked";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { typescriptCommand } from "../course/example/run.ts";
import { readText } from "../course/files.ts";
import { freePort, startService } from "../deploy/processes.ts";
import { LegacySession } from "../mcp/legacy/session.ts";
import { McpClient, StdioTransport } from "../mcp/node/client.ts";
import { modernRequest } from "../mcp/protocol/index.ts";
import { isAcceptable, probe } from "../probe/index.ts";
import { bundledCommand } from "../testing/bundled.suite.ts";
import { BIN, cli, fc, scratchFolder } from "../testing/index.suite.ts";
import { buildDesign } from "./build.ts";
import { designDocument } from "./document.ts";
import { checkDesign } from "./index.ts";
import { newDesign } from "./new-design.ts";
import { buildProject } from "./project/build-project.ts";
import { skillText } from "./skill.ts";

import { asking, edited, SOURCE, STRING } from "./worked-design.suite.ts";

describe("building", () => {
  const HOSTILE = 'اتاق "A" `${process.exit(1)}` */ \\ |\n\n# <img src=x> [a](b) \u2028\x1b[2J ```';

  test("any text stays text in the document", async () => {
    const structure = async (text) => {
      const { design } = checkDesign(
        edited(
          (d, find, _book, cancel) =>
            (d.description = find.description = cancel.confirm = `${text}.`),
        ),
      );
      const types = [];
      walkTokens(
        Lexer.lex(await designDocument(design)),
        ({ type }) => void (["text", "escape"].includes(type) || types.push(type)),
      );
      return types;
    };
    const expected = await structure("plain");
    const text = fc.oneof(
      fc.constant(HOSTILE),
      fc.string({ unit: fc.constantFrom(..."a1.) \n#-+*_`|<>[]()!&=~:\\") }),
    );
    await fc.assert(
      fc.asyncProperty(
        text,
        async (words) => void expect(await structure(words)).toEqual(expected),
      ),
      { numRuns: 40 },
    );
  });

  test("the scaffold starts anywhere, keeps text as text, is honest, and passes the probe", async () => {
    const source = edited((d, find, book) => {
      Object.assign(d.lists, { variesBy: "credentials", cache: { ttlMs: 0, scope: "private" } });
      Object.assign(find, { name: "class", description: HOSTILE });
      book.asks = [
        ...asking("form", { note: { ...STRING, description: HOSTILE } }),
        ...asking("url"),
      ];
    });
    const folder = scratchFolder({ "design.yaml": source });
    expect((await cli(folder, ["design", "build", "design.yaml"])).status).toBe(0);
    const main = join(folder, "main.ts");

    const client = new McpClient(new StdioTransport(typescriptCommand(main)));
    onTestFinished(() => client.close());
    expect((await client.listTools()).find(({ name }) => name === "class").description).toBe(
      HOSTILE,
    );
    expect(
      await client.callTool("class", { site: "north", start: "2030-01-01T09:00:00Z", minutes: 15 }),
    ).toMatchObject({ isError: true, content: [{ text: "class is not written yet." }] });

    const command = await bundledCommand(main);
    const port = await freePort();
    const server = await startService([...command, "--port", `${port}`], port);
    onTestFinished(() => server.stop());
    for (const target of [{ command }, { url: new URL(`http://127.0.0.1:${port}/mcp`) }]) {
      const report = await probe(target, { timeoutMs: 20_000 });
      expect([
        isAcceptable(report),
        report.findings.filter(({ status }) => status === "failed"),
      ]).toEqual([true, []]);
    }
    const [node, ...args] = command;
    await expect(promisify(execFile)(node, [...args, "--protected"])).rejects.toThrow(
      "MCP_SEALING_KEY",
    );
  });

  test("design serve answers a legacy client, even if main.ts was edited not to", async () => {
    const folder = scratchFolder({ "design.yaml": SOURCE });
    await buildDesign(checkDesign(SOURCE).design, folder);
    const main = join(folder, "main.ts");
    const toolsOf = async (command) => {
      const transport = new StdioTransport(command);
      onTestFinished(() => transport.close());
      const session = await new LegacySession(transport, {}).initialize(
        AbortSignal.timeout(30_000),
      );
      return (await session.request(modernRequest(1, "tools/list"), {})).message.result.tools;
    };
    expect(await toolsOf(await bundledCommand(main))).toHaveLength(4);
    writeFileSync(main, readText(main).replace(/= withLegacy.*/, "= createServer(sealingKey);"));
    await expect(toolsOf(await bundledCommand(main))).rejects.toThrow("has no initialize");
    expect(
      await toolsOf([process.execPath, BIN, "design", "serve", join(folder, "design.yaml")]),
    ).toHaveLength(4);
  });

  test("a project keeps every edit, and is not written into another package", async () => {
    const folder = scratchFolder();
    const { written } = await buildProject(checkDesign(SOURCE).design, folder);
    for (const name of written) appendFileSync(join(folder, name), "\n ");
    const before = written.map((name) => readText(join(folder, name)));
    expect(before.join()).not.toContain("mcp-workbook");

    const report = await buildProject(
      checkDesign(edited((_d, _find, book) => (book.confirm = "Sure?"))).design,
      folder,
    );
    expect([report.written, written.map((name) => readText(join(folder, name)))]).toEqual([
      [],
      before,
    ]);
    expect(readText(join(folder, "src/handlers/book_room.tool.ts.new"))).toContain("Sure?");
    await expect(
      buildProject(checkDesign(SOURCE).design, scratchFolder({ "package.json": "{}" })),
    ).rejects.toThrow("a folder of its own");
  });

  test("an edited NAME.new is kept too, and the next version goes beside it", async () => {
    const folder = scratchFolder();
    const build = (confirm) =>
      buildDesign(
        checkDesign(edited((_d, _find, book) => (book.confirm = confirm))).design,
        folder,
      );
    const handler = join(folder, "handlers", "book_room.tool.ts");
    await build("First?");
    appendFileSync(handler, "// my work");
    await build("Second?");
    appendFileSync(`${handler}.new`, "// my merge");
    const newVersions = async (confirm) =>
      (await build(confirm)).kept.map((file) => file.newVersion);

    expect(await newVersions("Second?")).toEqual(["handlers/book_room.tool.ts.new"]);
    expect(await newVersions("Third?")).toEqual(["handlers/book_room.tool.ts.new-2"]);
    expect(readFileSync(`${handler}.new`, "utf8")).toMatch(/Second\?.*my merge/s);
    expect(readFileSync(`${handler}.new-2`, "utf8")).toContain("Third?");
  });

  test("a rebuild rewrites what was not edited, and nothing else", async () => {
    const folder = scratchFolder({ "server.test.ts": "// mine from the start" });
    await buildDesign(checkDesign(SOURCE).design, folder);
    const handler = join(folder, "handlers", "book_room.tool.ts");
    appendFileSync(handler, "// my work");
    const mine = readFileSync(handler, "utf8");
    writeFileSync(
      join(folder, "server.ts"),
      readFileSync(join(folder, "server.ts"), "utf8").replaceAll("\n", "\r\n"),
    );

    const { design } = checkDesign(
      edited((_d, find, book) => [(find.name = "search_rooms"), (book.confirm = "Sure?")]),
    );
    expect(await buildDesign(design, folder)).toMatchObject({
      written: expect.arrayContaining(["server.ts", "handlers/search_rooms.tool.ts"]),
      kept: [{ name: "server.test.ts" }, { name: "handlers/book_room.tool.ts" }],
      unused: ["handlers/find_rooms.tool.ts"],
    });
    expect([readFileSync(handler, "utf8"), readFileSync(`${handler}.new`, "utf8")]).toEqual([
      mine,
      expect.stringContaining("Sure?"),
    ]);
  });
});

test("an interrupted interview keeps its answers, and gives a design that passes", async () => {
  const outputs = scratchFolder();
  const answers = [
    'Notes: "mine" # یادداشت',
    "http",
    "https://login.example.com",
    "https://notes.example.com/mcp",
    "noteId",
    "caller",
    "30 days",
    "",
    "add_note",
    "Adds one.",
    "add",
    "title, tags?: list",
    "noteId",
    "delete_note",
    "Deletes one.",
    "destroy",
    "noteId",
    "",
    "Delete it?",
    "",
    "note",
    "One note.",
    "notes://{noteId}",
    "caller",
    "",
    "review",
    "Reviews.",
    "week?",
    "",
  ];
  const typing = (queue) => async () => queue.shift() ?? Promise.reject(new Error("Ctrl-C"));
  await expect(newDesign(outputs, "notes", typing(answers.slice(0, 10)))).rejects.toThrow("Ctrl-C");
  const { design, findings } = checkDesign(
    readText(await newDesign(outputs, "notes", typing(answers.slice(10)))),
  );
  expect([findings, design.description, design.tools[0].input.tags]).toEqual([
    [],
    answers[0],
    { type: "list", optional: true },
  ]);
  await expect(newDesign(outputs, "notes", typing([]))).rejects.toThrow("exists already");
});

test("the skill is a valid Agent Skill, whose example passes, and it installs", async () => {
  const skill = await skillText();
  const { name, description, metadata, ...rest } = parse(/^---\n([\s\S]*?)\n---\n/.exec(skill)[1]);
  expect([name, description.length <= 1024, rest]).toEqual(["mcp-server-designer", true, {}]);
  for (const value of Object.values(metadata)) expect(value).toBeTypeOf("string");
  expect(skill.split("\n").length).toBeLessThan(500);
  expect(checkDesign(/```yaml\n([\s\S]*?)```/.exec(skill)[1]).findings).toEqual([]);

  const folder = scratchFolder();
  await cli(folder, ["design", "skill", "--install", "skills"]);
  expect(readText(join(folder, "skills", "mcp-server-designer", "SKILL.md"))).toBe(skill);
});
