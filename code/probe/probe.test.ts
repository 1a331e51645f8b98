import { describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../deploy/processes.ts";
import { withLegacy } from "../mcp/legacy/index.ts";
import { serveProtected } from "../mcp/node/auth.ts";
import { text } from "../mcp/server/index.ts";
import { createDemoServer, createHelpdesk, FileStore } from "../servers/index.ts";
import {
  ANY,
  BIN,
  cli,
  KEY,
  listening,
  newServer,
  scratchFolder,
  scriptedCommand,
  scriptedHttp,
} from "../testing/index.suite.ts";
import { checkHealth, isAcceptable, probe } from "./index.ts";

const failed = ({ findings }) => findings.filter(({ status }) => status === "failed");
const at = async (endpoint) => ({ url: new URL((await listening(endpoint)).url) });
const answering = async (script) => ({ url: (await scriptedHttp(script)).url });

describe("no false alarm", () => {
  test.each([
    ["demo-server", () => createDemoServer()],
    [
      "helpdesk",
      async () => createHelpdesk(await FileStore.open(scratchFolder()), { sealingKey: KEY }),
    ],
    ["a dual-era server", () => withLegacy(createDemoServer(), { sealingKey: KEY })],
    ["an empty server", () => newServer()],
  ])("on %s", async (_name, create) => {
    const report = await probe(await at(await create()));
    expect([failed(report), isAcceptable(report)]).toEqual([[], true]);
  });

  test("on stdio, from the command line", async () => {
    const server = [process.execPath, BIN, "serve", "--stdio", "--server", "helpdesk", "--legacy"];
    const { status, stdout } = await cli(scratchFolder(), [
      "probe",
      "--json",
      "--timeout",
      "20",
      "--",
      ...server,
    ]);
    expect([status, JSON.parse(stdout).era, failed(JSON.parse(stdout))]).toEqual([0, "modern", []]);
  });

  test("on a protected server, with a token and without", async () => {
    const url = new URL(`http://127.0.0.1:${await freePort()}/mcp`);
    const protection = {
      resource: url.href,
      issuer: "https://login.example",
      scopes: { basic: [], required: () => [] },
      verify: async (token) => (token === "good" ? { id: "a" } : undefined),
    };
    const running = await serveProtected(createDemoServer(), protection, {
      port: Number(url.port),
    });
    onTestFinished(() => running.close());
    const [withToken, without] = [await probe({ url, token: "good" }), await probe({ url })];
    expect([failed(withToken), isAcceptable(withToken)]).toEqual([[], true]);
    expect([failed(without), without.era, without.obstacle]).toEqual([
      [],
      "unknown",
      expect.stringContaining("MCP_TOKEN"),
    ]);
    expect([
      (await checkHealth({ url })).health,
      (await checkHealth({ url, token: "good" })).health,
    ]).toEqual(["needs-token", "healthy"]);
  });
});

test("no tools/call is sent unless a tool is named, and then the tool runs once", async () => {
  const handler = vi.fn(() => text(""));
  const server = newServer().tool("t", ANY, handler);
  const handle = vi.spyOn(server, "handle");
  const target = await at(server);
  await probe(target);
  expect(handle.mock.calls.map(([{ method }]) => method)).not.toContain("tools/call");
  await probe(target, { tool: { name: "t", arguments: {} } });
  expect(handler).toHaveBeenCalledOnce();
});

describe("a server that misbehaves gets a bounded report", () => {
  const stream = (response) => response.writeHead(200, { "Content-Type": "text/event-stream" });
  const discovered = {
    result: { resultType: "complete", supportedVersions: ["2026-07-28"], capabilities: {} },
  };

  test.each([
    ["is silent", () => {}, "No answer", 10],
    [
      "never ends a stream",
      (_m, response) => void stream(response).write(":\n\n"),
      "No answer",
      100,
    ],
    [
      "floods",
      (_m, response) =>
        void stream(response).write('data: {"jsonrpc":"2.0","method":"n"}\n\n'.repeat(5000)),
      "flood",
    ],
    [
      "sends one huge body",
      (_m, response) => void response.end("x".repeat(9_000_000)),
      "sent over",
    ],
    ["sends junk", (_m, response) => void response.end("<html>"), "Neither era fits"],
    [
      "answers only discovery",
      ({ method }) => method === "server/discover" && discovered,
      "stopped early",
      300,
    ],
  ])("on HTTP: %s", async (_name, script, obstacle, timeoutMs = 20_000) => {
    const report = await probe(await answering(script), { timeoutMs });
    expect([isAcceptable(report), report.obstacle]).toEqual([
      false,
      expect.stringContaining(obstacle),
    ]);
    expect(JSON.stringify(report).length).toBeLessThan(50_000);
  });

  test.each([
    ["is silent", () => {}, 20],
    ["exits", () => process.exit(3)],
    ["floods", () => setInterval(() => console.log("junk\n".repeat(100))).unref()],
  ])("on stdio: %s", async (_name, script, timeoutMs = 20_000) => {
    expect(await probe({ command: scriptedCommand(script) }, { timeoutMs })).toMatchObject({
      era: "unknown",
      obstacle: expect.any(String),
    });
  });

  test("escapes and an echoed token never reach the screen", async () => {
    const { url } = await answering((_message, _response, { headers }) => ({
      headers: { "X-Echo": headers.authorization ?? "" },
      result: {
        ...discovered.result,
        instructions: `\x1b[2J\x9b${headers.authorization}`,
        _meta: { [`\x1b]0;${"x".repeat(190)}${headers.authorization}`]: 1 },
      },
    }));
    for (const flags of [[], ["--json"]]) {
      const { status, stdout } = await cli(
        scratchFolder(),
        ["probe", "--url", url.href, ...flags],
        { MCP_TOKEN: "hunter2hunter2" },
      );
      expect([status, stdout]).toEqual([1, expect.stringContaining("RES-3")]);
      for (const unwanted of ["\x1b", "\x9b", "hunt"]) expect(stdout).not.toContain(unwanted);
    }
  });
});

test("health tells five states apart", async () => {
  const error = (status, code) => answering(() => ({ status, error: { code, message: "No" } }));
  const unready = await listening(createDemoServer(), { isReady: () => false });
  const cases = [
    [{ url: new URL(`http://127.0.0.1:${await freePort()}/mcp`) }, "down"],
    [{ url: new URL(unready.url) }, "down"],
    [{ command: ["no-such-mcp-server"] }, "down"],
    [await error(404, -32601), "no-discover"],
    [await error(400, -32022), "wrong-version"],
    [await error(401, 1), "needs-token"],
    [await at(createDemoServer()), "healthy"],
  ];
  for (const [target, health] of cases) expect((await checkHealth(target)).health).toBe(health);
});
