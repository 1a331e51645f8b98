import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { withLegacy } from "../mcp/legacy/index.ts";
import { createDemoServer } from "../servers/index.ts";
import {
  BIN,
  cli,
  eventually,
  HAS_SHELL,
  isRunning,
  KEY,
  listening,
  scratchFolder,
  scriptedCommand,
  scriptedHttp,
} from "../testing/index.suite.ts";
import { serverWithTasks } from "../testing/tasks.suite.ts";

const run = (args, env) => cli(scratchFolder(), args, env);
const DISCOVERY = { result: { supportedVersions: ["2026-07-28"], capabilities: {} } };

async function urlOf(script) {
  const transport = await scriptedHttp((message, ...rest) =>
    message.method === "server/discover" ? DISCOVERY : script(message, ...rest),
  );
  return ["--url", transport.url.href];
}

test.each([["call", "x"], ["call", "x", "--json"], ["probe"], ["probe", "--health"]])(
  "%s never prints a token that the server repeats",
  async (...command) => {
    const MCP_TOKEN = `eyJhbGciOi.${"c2VjcmV0".repeat(60)}`;
    const inResult = await urlOf(({ method }) => ({
      result: { tools: [{ name: MCP_TOKEN }], method, said: MCP_TOKEN },
    }));
    const { url } = await scriptedHttp((_message, response) => {
      response.writeHead(401, { "WWW-Authenticate": `Bearer error="${MCP_TOKEN}"` }).end(MCP_TOKEN);
    });
    for (const target of [inResult, ["--url", url.href]]) {
      const { stdout, stderr } = await run([...command, ...target], { MCP_TOKEN });
      expect(stdout + stderr).not.toBe("");
      expect(stdout + stderr).not.toContain("c2VjcmV0");
    }
  },
);

test("a stdio server gets none of our secrets", async () => {
  const names = ["MCP_TOKEN", "MCP_CLIENT_SECRET", "MCP_REDIS_PASSWORD", "MCP_SEALING_KEY"];
  const env = Object.fromEntries([...names, "MCP_OTHER"].map((name) => [name, KEY]));
  const server = scriptedCommand(({ id }, send) =>
    send({
      id,
      result: { supportedVersions: Object.keys(process.env).filter((name) => /^MCP_/.test(name)) },
    }),
  );
  const { stdout } = await run(["call", "server/discover", "--json", "--", ...server], env);
  expect(JSON.parse(stdout).supportedVersions).toEqual(["MCP_OTHER"]);
});

test("a 64-bit id keeps its digits, in both directions and in every view", async () => {
  const target = await urlOf(
    ({ id }, response) =>
      void response.end(`{"jsonrpc":"2.0","id":${id},"result":{"next":812345678901234569}}`),
  );
  const call = ["call", "x", '{"id":812345678901234567}', ...target];
  const { stdout } = await run(call);
  expect(stdout.match(/8123\d+/g)).toEqual(
    ["67", "69", "67", "69"].map((end) => `8123456789012345${end}`),
  );
  expect((await run([...call, "--json"])).stdout).toBe('{\n  "next": 812345678901234569\n}\n');
});

test("a large result is folded, unless it is asked for as JSON", async () => {
  const image = { type: "image", mimeType: "image/png", data: "QUJD".repeat(1_000_000) };
  const result = {
    content: [image],
    structuredContent: Array.from({ length: 100_000 }, (_, n) => n),
  };
  const target = await urlOf(() => ({ result }));
  const { stdout } = await run(["call", "x", ...target]);
  expect(stdout.length).toBeLessThan(100_000);
  expect(stdout).toMatch(/3999960 more characters.*more items.*add --json/s);
  expect(JSON.parse((await run(["call", "x", "--json", ...target])).stdout)).toEqual(result);
});

test.skipIf(!HAS_SHELL)(
  "the curl command for a legacy server opens a session of its own",
  async () => {
    const { url } = await listening(withLegacy(createDemoServer(), { sealingKey: KEY }));
    const ended = new Set();
    const front = await scriptedHttp(async (message, response, { method, headers }) => {
      const session = headers["mcp-session-id"];
      if (method === "DELETE") ended.add(session);
      if (message.method === "server/discover" || ended.has(session))
        return void response.writeHead(400).end();
      const { host, connection, ...passed } = headers;
      const reply = await fetch(url, { method, headers: passed, body: JSON.stringify(message) });
      response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
    });
    const params = '{"name":"add","arguments":{"a":2,"b":3}}';
    const { stdout } = await run(["call", "tools/call", params, "--url", front.url.href]);
    const script = /^SESSION=.*(?=\n\nResult)/ms.exec(stdout)[0];
    const curl = await promisify(execFile)("sh", ["-c", script], {
      env: { PATH: process.env.PATH },
    });
    expect([ended.size, JSON.parse(curl.stdout).result.structuredContent]).toEqual([1, { sum: 5 }]);
  },
);

describe.skipIf(!HAS_SHELL)("a stubborn server behind a launcher ends", () => {
  function stubborn(answers) {
    const folder = scratchFolder({
      "server.cjs": `require("fs").writeFileSync(__dirname + "/pid", String(process.pid));
        process.on("SIGTERM", () => {});
        setInterval(() => {}, 1000);
        if (${answers}) require("readline").createInterface({ input: process.stdin }).on("line", (line) =>
          console.log(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(line).id, result: { supportedVersions: [] } })));`,
    });
    return {
      target: ["--", "sh", "-c", '"$0" "$1"; true', process.execPath, join(folder, "server.cjs")],
      pid: () =>
        eventually(() => Number(readFileSync(join(folder, "pid"), "utf8")) || expect.fail()),
    };
  }

  test("when the call is done", async () => {
    const { target, pid } = stubborn(true);
    expect((await run(["call", "server/discover", ...target])).status).toBe(0);
    const server = await pid();
    await eventually(() => expect(isRunning(server)).toBe(false));
  });

  test.each([["call", "x"], ["probe"]])("when %s gets SIGTERM", async (...command) => {
    const { target, pid } = stubborn(false);
    const child = spawn(process.execPath, [BIN, ...command, ...target], { stdio: "ignore" });
    const server = await pid();
    child.kill("SIGTERM");
    await once(child, "exit");
    await eventually(() => expect(isRunning(server)).toBe(false));
  });
});

test("call follows a task if it is told to, or if the server requires one", async () => {
  const { url } = await listening(serverWithTasks());
  const said = async (name, ...flags) => {
    const { stdout } = await cli(scratchFolder(), [
      "call",
      "tools/call",
      JSON.stringify({ name }),
      "--json",
      "--url",
      url,
      ...flags,
    ]);
    return JSON.parse(stdout).content[0].text;
  };
  expect([
    await said("optional"),
    await said("optional", "--tasks"),
    await said("required"),
  ]).toEqual(["plain", "from a task", "from a task"]);
});

test("a server that cannot start has its last words shown once", async () => {
  const server = [process.execPath, "-e", 'console.error("No database"); process.exit(1)'];
  const { status, stderr } = await run(["call", "tools/list", "--json", "--", ...server]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^No database\nThe server exited/)]);
});
