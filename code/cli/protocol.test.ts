import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../deploy/processes.ts";
import { text } from "../mcp/server/index.ts";
import {
  ANY,
  BIN,
  cli,
  eventually,
  HAS_SHELL,
  listening,
  newServer,
  scratchFolder,
} from "../testing/index.suite.ts";

const run = (...args) => cli(scratchFolder(), args);
const HELPDESK = ["--", process.execPath, BIN, "serve", "--stdio", "--server", "helpdesk"];

test("the demo opens with the discovery, and shows a refusal and real headers", async () => {
  expect((await run("demo")).stdout).toMatch(
    /^Discovered demo-server on protocol 2026-07-28\n[\s\S]*"sum":5[\s\S]*-32602[\s\S]*Mcp-Name: add/,
  );
});

test("serve --stdio writes nothing but MCP, and call follows a list to its end (STD-2)", async () => {
  const { status, stdout, stderr } = await run("call", "resources/list", "--json", ...HELPDESK);
  expect([status, JSON.parse(stdout).resources.length, stderr]).toEqual([0, 48, ""]);
});

test("call keeps a server's escapes and the token off the screen", async () => {
  const { url } = await listening(newServer().tool("t", ANY, () => text("\x1b[2J\x9b2J")));
  const { stdout } = await cli(
    scratchFolder(),
    ["call", "tools/call", '{"name":"t"}', "--url", url],
    { MCP_TOKEN: "hunter2" },
  );
  expect(stdout).toContain("Authorization: Bearer $MCP_TOKEN");
  for (const unwanted of ["\x1b", "\x9b", "hunter2"]) expect(stdout).not.toContain(unwanted);
});

test.skipIf(!HAS_SHELL)("the curl command sends the same request", async () => {
  const { url } = await listening(newServer().tool("echo", ANY, ({ say }) => text(say)));
  const say = `it's $(echo no) \`no\` "سلام"\n\\`;
  const { stdout } = await run(
    "call",
    "tools/call",
    JSON.stringify({ name: "echo", arguments: { say } }),
    "--url",
    url,
  );
  const curl = await promisify(execFile)(
    "sh",
    ["-c", /^curl -sS.*?--data-raw [^\n]*/ms.exec(stdout)[0]],
    {
      env: { PATH: process.env.PATH },
    },
  );
  expect(JSON.parse(curl.stdout).result.content[0].text).toBe(say);
});

test("wire explains what each fault really gets", async () => {
  const answers = (await run("wire")).stdout
    .replaceAll("\n", " ")
    .match(/(?<=The answer was )\d+, with [a-z]+ \S+/g);
  expect(answers).toEqual([
    "200, with a result.",
    ...[
      [400, -32602],
      [400, -32022],
      [400, -32020],
      [200, -32602],
      [200, -32602],
    ].map(([status, code]) => `${status}, with error ${code}`),
  ]);
});

test.each([
  [["call", "x"], "Name one server"],
  [["call", "x", "{", "--url", "http://127.0.0.1:1/mcp"], "not JSON"],
  [["serve"], "Choose one transport"],
  [["serve", "--http", "--host", "0.0.0.0"], "needs authorization"],
  [["lab", "nothing"], "Name a lab"],
])("%j is wrong use", async (args, message) => {
  expect(await run(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("a server that is down gives status 1", async () => {
  const { status, stderr } = await run(
    "call",
    "tools/list",
    "--json",
    "--url",
    `http://127.0.0.1:${await freePort()}/mcp`,
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining("Cannot reach")]);
});

test("a missing proxy gets its install command", async () => {
  const { status, stderr } = await cli(scratchFolder(), ["lab", "sessions", "--proxy", "caddy"], {
    PATH: "",
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/install caddy/)]);
});

test("a server drains on the message shutdown, as it has to where there is no SIGTERM", async () => {
  const args = [BIN, "serve", "--http", "--port", "0", "--drain", "30"];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "ignore", "pipe", "ipc"] });
  onTestFinished(() => child.kill("SIGKILL"));
  const health = new URL("/healthz", /http:\S+/.exec(await once(child.stderr, "data"))[0]);
  expect((await fetch(health)).status).toBe(200);
  child.send("shutdown");
  await eventually(async () => expect((await fetch(health)).status).toBe(503));
});
