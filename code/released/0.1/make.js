// Makes the files beside it. It runs in a copy of release 0.1.0, whose files it imports. See README.md.
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { HttpTransport } from "mcp-workbook/client";
import { modernRequest } from "mcp-workbook/protocol";
import { createProgram } from "./code/cli/program.ts";
import { loadCourse } from "./code/course/course.ts";
import { readKnownAnswers } from "./code/course/known-answers.ts";
import { versionsOf } from "./code/course/regions.ts";
import { listening, startRedis } from "./code/interop/programs.ts";
import { Terminal } from "./code/interop/terminal.ts";

const OUT = resolve(process.argv[2]);
const CLONE = process.cwd();
const BIN = join(CLONE, "code/cli/bin.js");
const KEY = "a key for tests, of 32 or more characters";
const { lessons, exercises } = loadCourse();
const scratch = fs.mkdtempSync(join(tmpdir(), "released-"));
const at = (...path) => join(scratch, ...path);
const read = (...path) => fs.readFileSync(join(...path), "utf8");

function write(path, value) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, typeof value === "string" ? value : `${JSON.stringify(value, null, 2)}\n`);
}

function edit(path, from, to) {
  if (!read(path).includes(from)) throw new Error(`${path} does not have ${from}`);
  write(path, read(path).replace(from, to));
}

function run(cwd, ...args) {
  const ran = spawnSync(process.execPath, [BIN, ...args], { cwd, encoding: "utf8" });
  // `list --json` gives the way to each solution, which differs on each machine.
  return { ...ran, stdout: ran.stdout.replaceAll(`"${relative(cwd, CLONE)}/`, '"PACKAGE/') };
}

function output(cwd, ...args) {
  const { status, stdout, stderr } = run(cwd, ...args);
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

function pack(name, ...leftOut) {
  const anonymous = ["--sort=name", "--owner=0", "--group=0", "--numeric-owner"];
  const excluded = leftOut.map((pattern) => `--exclude=${pattern}`);
  const file = join(OUT, `${name}.tar.gz`);
  execFileSync("tar", [...anonymous, ...excluded, "-I", "gzip -9n", "-cf", file, "."], {
    cwd: at(name),
  });
}

async function inTerminal(cwd, args, act) {
  const terminal = new Terminal(cwd, { columns: 120, rows: 50 });
  terminal.type(`node ${BIN} ${args}`);
  await act(terminal);
  terminal.close();
}

async function until(isDone, act = () => {}) {
  while (!isDone()) {
    act();
    await new Promise((done) => setTimeout(done, 400));
  }
}

/** A learner who has right answers, a wrong one, hints, a quiz result and a backup. */
async function study(root, rightIds) {
  const answer = (id) => {
    const exercise = exercises.find((each) => each.id === id);
    const path = join(root, "exercises", exercise.folder, exercise.file);
    write(path, versionsOf(exercise).solution);
    return path;
  };
  const has = (fact) => fs.existsSync(join(root, ".mcp-workbook/progress", `${fact}.json`));
  answer("request-metadata");
  output(root, "reset", "request-metadata");
  for (const id of rightIds) answer(id);
  edit(answer("subtract-tool"), "a - b", "b - a");
  run(root, "check", "subtract-tool", ...rightIds);
  for (const id of ["subtract-tool", "subtract-tool", "message-kinds"]) output(root, "hint", id);
  output(root, "solution", "subtract-tool", "--yes");
  await inTerminal(root, "quiz 1", async (terminal) => {
    await terminal.shows("Your answer");
    await until(
      () => has("quiz.register-an-interface"),
      () => terminal.press("Enter"),
    );
  });
  await inTerminal(root, "", (terminal) =>
    until(
      () => has("position.tutor"),
      () => terminal.press("n"),
    ),
  );
}

async function makeWorkspace(name, initOptions, rightIds) {
  const root = at(name, "workspace");
  output(scratch, "init", root, ...initOptions);
  await study(root, rightIds);
  write(at(name, "list.json"), output(root, "list", "--json"));
  output(root, "submit", "--out", join(OUT, `${name}-hand-in.zip`));
  fs.cpSync(join(OUT, `${name}-hand-in.zip`), at("class", name, "student.zip"));
  const results = at("results", name);
  output(scratch, "grade", at("class", name), "--out", results);
  for (const file of ["grades.json", "grades.csv"]) fs.cpSync(join(results, file), at(name, file));
  return root;
}

async function makeWorkspaces() {
  const first = ["message-kinds", "missing-version"];
  const later = ["draft-handle", "mrtr-confirmation", "health-check", "capstone-design"];
  await makeWorkspace("assignment", ["--lessons", "0-2"], first);
  pack("assignment", "vendor", "docs", "outputs");
  const root = await makeWorkspace("course", [], [...first, ...later]);
  const printed = lessons.map(({ folder }) => [
    folder,
    output(root, "example", folder.slice(0, 2)),
  ]);
  write(at("course", "examples.json"), Object.fromEntries(printed));
  pack("course", "vendor", "outputs", "*.md", "quiz.yaml");
  return root;
}

function makeAnswers() {
  const answers = exercises.flatMap((exercise) =>
    [
      { name: "the solution", source: versionsOf(exercise).solution },
      ...readKnownAnswers(exercise).right,
    ].map(({ name, source }) => ({ id: exercise.id, name, source })),
  );
  write(at("answers", "answers.json"), answers);
  pack("answers");
}

async function makeDesigns(root) {
  const outputs = join(root, "outputs");
  output(root, "design", "build", "outputs/room-booking/design.yaml");
  edit(
    join(outputs, "room-booking/handlers/find_rooms.tool.ts"),
    'toolError("find_rooms is not written yet.")',
    '{ content: [], structuredContent: { rooms: [{ roomId: "attic" }] } }',
  );
  fs.cpSync(join(outputs, "room-booking"), at("designs", "room-booking"), { recursive: true });

  const saved = join(outputs, "notes", "interview.json");
  const count = () =>
    fs.existsSync(saved) ? Object.keys(JSON.parse(read(saved)).answers).length : 0;
  const answering = (answers) => async (terminal) => {
    await terminal.shows("?");
    for (const answer of answers) {
      const before = count();
      if (answer) terminal.type(answer);
      else terminal.press("Enter");
      await until(() => count() !== before);
    }
  };
  const tool = ["write_note", "To keep a note.", "", "title, pages?: integer", "noteId"];
  const begun = ["Keeps notes.", "", "", "", "noteId", "", "", "", ...tool];
  await inTerminal(root, "design new notes", answering(begun));
  fs.cpSync(saved, at("designs", "notes", "interview.json"));
  await inTerminal(root, "design new notes", answering(["", "", ""]));
  fs.cpSync(join(outputs, "notes", "design.yaml"), at("designs", "notes-when-finished.yaml"));
  pack("designs");
}

/** Works with tickets through `serve`, and gives the requests that read them, with their results. */
async function useHelpdesk(...store) {
  const serve = ["serve", "--http", "--server", "helpdesk", "--legacy", ...store, "--port"];
  const service = await listening([process.execPath, BIN, ...serve]);
  const call = (method, params, ...more) =>
    JSON.parse(
      output(
        scratch,
        "call",
        method,
        JSON.stringify(params),
        "--json",
        "--url",
        service.url,
        ...more,
      ),
    );
  const tool = (name, args, ...more) => call("tools/call", { name, arguments: args }, ...more);
  const [first, second, deleted] = ["Wi-Fi ☕ سلام", "No notes", "Deleted"].map(
    (title) => tool("open_ticket", { title }).structuredContent,
  );
  for (const note of ["Still down", 'Two\nlines, with "quotes" 😀', "Third"])
    tool("add_note", { ...first, note });
  tool("delete_ticket", deleted, "--answer", '{"confirm":true}');

  const transport = new HttpTransport(service.url);
  const send = async (method, params) =>
    (await transport.request(modernRequest(1, method, params, { elicitation: {} }))).message.result;
  const deletion = { name: "delete_ticket", arguments: second };
  const { requestState } = await send("tools/call", deletion);
  const { nextCursor } = await send("resources/list", {});
  const client = { capabilities: {}, clientInfo: { name: "legacy", version: "1" } };
  const params = { protocolVersion: "2025-11-25", ...client };
  const { headers } = await fetch(service.url, {
    method: "POST",
    headers: { "Content-Type": "application/json", Accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params }),
  });
  const seen = {
    at: Date.now(),
    session: headers.get("Mcp-Session-Id"),
    tickets: [first, second].map((ticket) => tool("get_ticket", ticket).structuredContent),
    deleted,
    cursor: nextCursor,
    secondPage: (await send("resources/list", { cursor: nextCursor })).resources,
    deletion: { ...deletion, requestState },
  };
  await transport.close();
  await service.stop();
  return seen;
}

async function makeTickets() {
  write(at("tickets", "data", "sealing-key"), KEY);
  write(at("tickets", "on-disk.json"), await useHelpdesk("--data", at("tickets", "data")));

  const redis = await startRedis(scratch);
  const ask = (...words) =>
    JSON.parse(execFileSync("redis-cli", ["-p", `${redis.port}`, "--json", ...words]));
  ask("SET", "helpdesk:v1:sealing-key", KEY);
  write(at("tickets", "in-redis.json"), await useHelpdesk("--redis", redis.url));
  const restoring = {
    string: (key) => ["SET", key, ask("GET", key)],
    list: (key) => ["RPUSH", key, ...ask("LRANGE", key, "0", "-1")],
    set: (key) => ["SADD", key, ...ask("SMEMBERS", key)],
  };
  const commands = ask("KEYS", "*").map((key) => restoring[ask("TYPE", key)](key));
  write(at("tickets", "redis-commands.json"), commands);
  await redis.stop();
  pack("tickets");
}

/** The exports that any page, example or exercise names, by entry point. */
async function shownNames() {
  const files = execFileSync("git", ["ls-files", "*.md", "lessons", "exercises", "solutions"]);
  const words = new Set(
    `${files}`
      .trim()
      .split("\n")
      .flatMap((file) => read(file).match(/\w+/g)),
  );
  const names = {};
  for (const [entry, file] of Object.entries(JSON.parse(read("package.json")).exports)) {
    const specifier = `mcp-workbook${entry.slice(1)}`;
    // The harness loads only under vitest, so its names are read from its source.
    const all =
      entry === "./harness"
        ? read(file).match(/(?<=[{,] )\w+(?=,| \})/g)
        : Object.keys(await import(specifier));
    names[specifier] = all.filter((name) => words.has(name));
  }
  // Lesson 14 has a function of its own with this name.
  names["mcp-workbook/protocol"] = names["mcp-workbook/protocol"].filter((n) => n !== "writeLine");
  return names;
}

function declared(command, path = []) {
  return command.commands.flatMap((each) => [
    {
      path: [...path, each.name()],
      arguments: each.registeredArguments.length,
      options: each.options.map(({ flags, defaultValue }) => ({ flags, defaultValue })),
    },
    ...declared(each, [...path, each.name()]),
  ]);
}

async function makeInterface(root) {
  const tsx = "-- npx tsx code/main.ts serve --stdio";
  const inClone = [
    "demo",
    "wire",
    "design skill",
    "design check outputs/room-booking/design.yaml --json",
    `call tools/call {"name":"add","arguments":{"a":2,"b":3}} --json ${tsx}`,
    `call tools/call {"name":"none"} ${tsx}`,
    `call resources/read {"uri":"demo://about"} --json ${tsx}`,
    `call prompts/list --json ${tsx}`,
    `probe --json --tool add --arguments {"a":2,"b":3} ${tsx}`,
    "probe --json -- npm start -s -- design serve outputs/room-booking/design.yaml",
    "probe --health --json -- npm start -s -- serve --stdio",
  ];
  const inWorkspace = [
    "list --json",
    "check 00-message-kinds subtract-tool --json",
    "check no-such-exercise",
    "design check lessons/17-design-your-own/draft.yaml --json",
    "read 1",
    "quiz register-an-interface",
    "hint draft-handle",
    "solution draft-handle --yes",
    "reset cache-hints",
    "submit --out mine.zip",
  ];
  const recorded = (place, cwd) => (line) => {
    const { status, stdout } = run(cwd, ...line.split(" "));
    return { place, line, status, json: line.includes("--json") ? JSON.parse(stdout) : undefined };
  };
  write(at("interface", "runs.json"), [
    ...inClone.map(recorded("clone", CLONE)),
    ...inWorkspace.map(recorded("workspace", root)),
  ]);
  write(at("interface", "commands.json"), declared(createProgram([], () => {})));
  write(at("interface", "names.json"), await shownNames());
  const printed = execFileSync(process.execPath, ["--import", "tsx", "library.js"], {
    stdio: "pipe",
  });
  write(at("interface", "library.txt"), `${printed}`);
  pack("interface");
}

/** Follows docs/authoring.md: copy a lesson and an exercise, and run one command. */
function makeTeachersContent() {
  const copies = {
    "lessons/18-our-api": "lessons/01-register-an-interface",
    "exercises/18-our-tool": "exercises/01-subtract-tool",
    "solutions/18-our-tool": "solutions/01-subtract-tool",
  };
  for (const [to, from] of Object.entries(copies)) fs.cpSync(from, to, { recursive: true });
  execFileSync("npm", ["run", "course", "--", "18"], { stdio: "inherit" });
  for (const to of Object.keys(copies)) {
    fs.cpSync(to, at("teacher", to), { recursive: true });
    fs.rmSync(to, { recursive: true });
  }
  pack("teacher");
}

makeAnswers();
makeTeachersContent();
await makeTickets();
const workspace = await makeWorkspaces();
await makeDesigns(workspace);
await makeInterface(workspace);
fs.rmSync(scratch, { recursive: true });
