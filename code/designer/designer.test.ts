import { execFile } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Lexer, walkTokens } from "marked";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse, stringify } from "yaml";
import { typescriptCommand } from "../course/example/run.ts";
import { readText } from "../course/files.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { freePort, startService } from "../deploy/processes.ts";
import { McpClient, StdioTransport } from "../mcp/client/index.ts";
import { isAcceptable, probe } from "../probe/index.ts";
import { cli, fc, scratchFolder } from "../testing/index.suite.ts";
import { buildDesign } from "./build.ts";
import { designDocument } from "./document.ts";
import { CRITERIA, checkDesign } from "./index.ts";
import { newDesign } from "./new-design.ts";
import { skillText, WORKED_DESIGN } from "./skill.ts";

const SOURCE = readText(join(PACKAGE_ROOT, WORKED_DESIGN));

function edited(change) {
  const design = parse(SOURCE);
  change(design, ...design.tools);
  return stringify(design);
}

const STRING = { type: "string" };
const tool = (more) => ({
  description: "Does it.",
  effect: "change",
  scopes: ["rooms:book"],
  ...more,
});
const asking = (mode, fields) => [{ mode, message: "Tell us", fields }];

const UNSOUND = [
  [(d) => d.discover.supportedVersions.push("2025-11-25"), "The versions are"],
  [(d) => d.discover.capabilities.pop(), "does not declare"],
  [(_d, find) => (find.uses = ["sampling"]), "deprecated"],
  [(d) => d.transports.push("http+sse"), "deprecated"],
  [(d) => (d.metadata.checkedOn = "first-request"), "makes a session"],
  [(d) => d.metadata.required.push("clientInfo"), "clientInfo is optional"],
  [(d) => d.metadata.clientInfoUsedFor.push("authorization"), "decides authorization"],
  [(d) => (d.lists.order = "usage"), "can differ"],
  [
    (d) =>
      Object.assign(d.lists, { variesBy: "connection", cache: { ttlMs: 0, scope: "private" } }),
    "depend on the connection",
  ],
  [(d) => (d.lists.variesBy = "credentials"), "cached as public"],
  [(_d, find) => (find.name = "Book-Room"), "repeats the name"],
  [(d) => (d.resources[0].uri = "rooms://plan:current"), "not a valid URI"],
  [(d) => (d.resources[1].cache.scope = "public"), "depends on its caller"],
  [
    (d) =>
      Object.assign(d.resources[1], {
        audience: "everyone",
        scopes: [],
        cache: { ttlMs: 1, scope: "public" },
      }),
    "named by a handle",
  ],
  [(d) => (d.resources[0].uri = "rooms://{userId}/calendar"), "about one person"],
  [(_d, _find, book) => delete book.output, "No tool issues"],
  [(d) => delete d.handles, "not declared as a handle"],
  [(d) => delete d.handles[0].owner, "has no owner"],
  [(d) => (d.handles[0].owner = "bearer"), "Any caller"],
  [(d) => delete d.handles[0].expiresAfter, "Nothing ever ends"],
  [(d) => (d.handles[0].storedIn = "connection"), "tied to a connection"],
  [(d) => (d.handles[0].storedIn = "process-memory"), "lost on a restart"],
  [
    (d) => d.tools.push(tool({ name: "set_current_site", input: { site: STRING } })),
    "sets something up",
  ],
  [(d) => d.http.checkedHeaders.push("Mcp-Session-Id"), "ties requests"],
  [(d) => d.http.allowedOrigins.push("*"), "not an exact origin"],
  [
    (_d, find) => (find.input.site = { type: "number", header: "Site" }),
    "string, integer or boolean",
  ],
  [
    (_d, find) => (find.input.who = { ...STRING, sensitive: "personal", header: "Who" }),
    "in a header",
  ],
  [(d) => (d.authorization.callerFrom = "clientInfo"), "proves nothing"],
  [(d) => delete d.authorization.audience, "audience is not"],
  [(d) => (d.authorization.upstream = "callers-token"), "passed on"],
  [(_d, _find, book) => (book.scopes = ["rooms:read"]), "meant for reading"],
  [(_d, _find, _book, cancel) => delete cancel.confirm, "asks for no confirmation"],
  [(d) => d.tools.push(tool({ name: "deleteRoom" })), "By its name"],
  [(_d, _find, book) => (book.asks = asking("form", { door_PIN: STRING })), "in a form"],
  [(_d, _find, book) => (book.input.code = { ...STRING, sensitive: "secret" }), "takes the secret"],
  [
    (_d, _find, book) => (book.asks = asking("form", { address: { type: "object" } })),
    "empty or nested",
  ],
];

describe("the gate", () => {
  test.each(UNSOUND)("case %#: one finding, with its fix and lesson", (change, message) => {
    const lesson = expect.stringMatching(/^\d\d-/);
    expect(checkDesign(edited(change)).findings).toEqual([
      expect.objectContaining({ message: expect.stringContaining(message), lesson }),
    ]);
  });

  test("every requirement has a case above", () => {
    const designs = UNSOUND.map(([change]) => checkDesign(edited(change)).design);
    const untested = CRITERIA.flatMap(({ requirements }) => requirements).filter(({ faults }) =>
      designs.every((design) => [...faults(design)].length === 0),
    );
    expect(untested).toEqual([]);
  });

  test.each([
    (_d, find) =>
      Object.assign(find.input, {
        pageToken: STRING,
        passwordHint: STRING,
        pin: { type: "boolean" },
      }),
    (_d, find) =>
      (find.description = "Never deletes. No session, password or sampling is involved."),
    (d) =>
      d.tools.push(
        tool({ name: "get_refund_status", effect: "read", scopes: ["rooms:read"] }),
        tool({ name: "select_winner", output: { name: STRING } }),
      ),
    (_d, _find, book) => (book.asks = asking("url", { password: STRING })),
    (d) => (d.handles[0].expiresAfter = "deletion"),
  ])("words alone raise no finding %#", (change) =>
    expect(checkDesign(edited(change)).findings).toEqual([]),
  );

  test("a finding has its line", () => {
    const source = SOURCE.replace("storedIn: shared-store", "storedIn: connection");
    const line = source.split("\n").findIndex((text) => text.includes("storedIn")) + 1;
    expect(checkDesign(source).findings).toMatchObject([{ line, criterion: "handles" }]);
  });

  test.each([
    ["", "must be object"],
    ["a: [", "not valid YAML"],
    [`${SOURCE}name: again\n`, "unique"],
    [`${SOURCE}---\n${SOURCE}`, "multiple documents"],
    [SOURCE.replace("effect: read", "efect: read"), "did you mean effect?"],
    [SOURCE.replace("effect: read", "effect: reads"), "read, add, change, destroy"],
    [SOURCE.replace("version: 1", "version: 2"), "newer"],
    [SOURCE.replace("name: find_rooms", "name: ../escape"), "wrong form"],
    [`a: ${"[".repeat(50_000)}`, "not valid YAML"],
    [
      `a: &a [1,1,1,1,1,1,1,1,1]\n${[..."bcdefgh"].map((name, n) => `${name}: &${name} [${Array(9).fill(`*${"abcdefg"[n]}`)}]`).join("\n")}`,
      "alias",
    ],
  ])("bad form %# names its cause", (source, cause) =>
    expect(JSON.stringify(checkDesign(source).findings)).toContain(cause),
  );

  test("a file as people save it is the same design", () => {
    const saved = `\ufeff\n${SOURCE.replace("scope: private", "Scope: PRIVATE").replace("Mcp-Name", "mcp-name").replace("upstream: none", "upstream: none\n").replaceAll("\n", "\r\n")}`;
    expect(checkDesign(saved)).toEqual(checkDesign(SOURCE));
  });
});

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
    const command = typescriptCommand(join(folder, "main.ts"));

    const client = new McpClient(new StdioTransport(command));
    onTestFinished(() => client.close());
    expect((await client.listTools()).find(({ name }) => name === "class").description).toBe(
      HOSTILE,
    );
    expect(
      await client.callTool("class", { site: "north", start: "now", minutes: 5 }),
    ).toMatchObject({ isError: true, content: [{ text: "class is not written yet." }] });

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
      kept: ["server.test.ts", "handlers/book_room.tool.ts"],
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
  const skill = skillText();
  const { name, description, metadata, ...rest } = parse(/^---\n([\s\S]*?)\n---\n/.exec(skill)[1]);
  expect([name, description.length <= 1024, rest]).toEqual(["mcp-server-designer", true, {}]);
  for (const value of Object.values(metadata)) expect(value).toBeTypeOf("string");
  expect(skill.split("\n").length).toBeLessThan(500);
  expect(checkDesign(/```yaml\n([\s\S]*?)```/.exec(skill)[1]).findings).toEqual([]);

  const folder = scratchFolder();
  await cli(folder, ["design", "skill", "--install", "skills"]);
  expect(readText(join(folder, "skills", "mcp-server-designer", "SKILL.md"))).toBe(skill);
});
