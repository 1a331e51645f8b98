import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { createDemoServer } from "../../servers/demo-server.ts";
import {
  ANY,
  eventually,
  KEY,
  listening,
  newServer,
  piped,
  post,
  scriptedHttp,
  scriptedStdio,
} from "../../testing/index.suite.ts";
import { modernRequest } from "../protocol/index.ts";
import { DualEraTransport, dualEraClient, withLegacy } from "./index.ts";

const INITIALIZED = { result: { protocolVersion: "2025-11-25", capabilities: {} } };

describe("the client on HTTP (ERA-3)", () => {
  async function eraAfter(probeAnswer) {
    const transport = await scriptedHttp(({ method, id }, response) => {
      if (method === "server/discover")
        return typeof probeAnswer === "function" ? void probeAnswer(response) : probeAnswer;
      return id === undefined ? void response.writeHead(202).end() : INITIALIZED;
    });
    return new DualEraTransport(transport).era().catch(({ status }) => status);
  }
  const error = (status, code) => ({ status, error: { code, message: "No" } });

  test.each([
    [{ result: { supportedVersions: ["2026-07-28"] } }, "modern"],
    [error(400, -32022), "modern"],
    [error(400, -32020), "modern"],
    [error(404, -32601), "modern"],
    [error(200, -32601), "legacy"],
    [error(200, -32602), "legacy"],
    [error(400, -32000), "legacy"],
    [(response) => response.writeHead(400).end('{"detail":"no"}'), "legacy"],
    [(response) => response.writeHead(400).end(), "legacy"],
    ...[401, 403, 429, 500].map((status) => [error(status, -32000), status]),
    [(response) => response.writeHead(401).end(), 401],
    [(response) => response.writeHead(502).end("<html>"), 502],
  ])("%j shows %s", async (answer, era) => expect(await eraAfter(answer)).toBe(era));

  test("after a 401, the probe is sent again with the new token", async () => {
    let token;
    const transport = await scriptedHttp(
      (_m, _r, { headers }) =>
        headers.authorization ? { result: { supportedVersions: [] } } : error(401, 1),
      { token: () => token },
    );
    const dual = new DualEraTransport(transport);
    await expect(dual.era()).rejects.toMatchObject({ status: 401 });
    token = "fresh";
    expect(await dual.era()).toBe("modern");
  });
});

describe("the client on stdio (ERA-2)", () => {
  const legacy = (onProbe) => `({ id, method, params }, send, state) => {
    if (method === "server/discover") { ${onProbe} }
    else if (method === "initialize") send({ id, ...${JSON.stringify(INITIALIZED)} });
    else if (method === "notifications/initialized") state.ready = true;
    else if (id) send({ id, result: { ready: state.ready, params } });
  }`;

  test.each([
    ["-32601", 'send({ id, error: { code: -32601, message: "" } })'],
    ["-32602", 'send({ id, error: { code: -32602, message: "" } })'],
    ["JSON that is not JSON-RPC", 'console.log(JSON.stringify({ id, error: "no" }))'],
    ["silence", ""],
    ["an exit", "process.exit(1)"],
  ])("%s leads to the handshake", async (name, onProbe) => {
    const client = dualEraClient(scriptedStdio(legacy(onProbe)), {
      probeTimeoutMs: name === "silence" ? 50 : 30_000,
    });
    expect(await client.request("x", { a: 1 })).toEqual({ ready: true, params: { a: 1 } });
  });

  test("a server that exits on the probe is restarted even when the probe has timed out", async () => {
    const client = dualEraClient(scriptedStdio(legacy("process.exit(1)")), { probeTimeoutMs: 1 });
    expect(await client.request("x")).toMatchObject({ ready: true });
  });

  test.each([
    (id, send) => [
      send({ id: "probe", result: { supportedVersions: [] } }),
      send({ id, error: { code: -32602, message: "" } }),
    ],
    (id, send) => [
      send({ id, error: { code: -32601, message: "" } }),
      setTimeout(() => send({ id: "probe", result: { supportedVersions: [] } })),
    ],
  ])("a modern server that was slow to start stays modern %#", async (onInitialize) => {
    const transport = scriptedStdio(
      `({ id, method }, send) => method === "initialize" && (${onInitialize})(id, send)`,
    );
    expect(await new DualEraTransport(transport, { probeTimeoutMs: 500 }).era()).toBe("modern");
  });
});

describe("the server (ERA-8)", () => {
  const dual = (server = createDemoServer()) => withLegacy(server, { sealingKey: KEY });
  const legacy = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
  const OPENING = {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "old", version: "1" },
  };

  async function session(url) {
    const opened = await post(url, legacy(1, "initialize", OPENING));
    expect(opened.result.protocolVersion).toBe("2025-06-18");
    return {
      "MCP-Protocol-Version": "2025-06-18",
      "Mcp-Session-Id": opened.headers["mcp-session-id"],
    };
  }

  test("serves both eras on one endpoint, and a session on any replica", async () => {
    const [a, b] = [await listening(dual()), await listening(dual())];
    const headers = await session(a.url);
    const { result } = await post(b.url, legacy(2, "tools/list"), headers);
    expect(Object.keys(result).toSorted()).toEqual(["_meta", "tools"]);
    expect(await post(b.url, legacy(3, "no/such"), headers)).toMatchObject({
      status: 200,
      error: { code: -32601 },
    });
    expect(
      (await post(b.url, legacy(4, "tools/list"), { ...headers, "Mcp-Session-Id": "made-up" }))
        .status,
    ).toBe(404);
    expect(
      (await post(b.url, legacy(5, "tools/list"), { ...headers, "Mcp-Session-Id": undefined }))
        .status,
    ).toBe(400);
    expect((await post(b.url, modernRequest(6, "tools/list"))).result.resultType).toBe("complete");
  });

  test("a session is no way round the header checks of a modern version", async () => {
    const { url } = await listening(dual());
    const headers = {
      ...(await session(url)),
      "MCP-Protocol-Version": "2026-07-28",
      "Mcp-Method": "tools/list",
      "Mcp-Name": "x",
    };
    expect((await post(url, legacy(2, "tools/call", { name: "add" }), headers)).status).toBe(400);
  });

  test("on legacy HTTP, a notification cancels", async () => {
    const state = vi.fn();
    const server = newServer().tool("slow", ANY, (_args, { signal }) =>
      sleep(60_000, state("started"), { signal }).finally(() => state("stopped")),
    );
    const { url } = await listening(dual(server));
    const headers = await session(url);
    const call = post(url, legacy(2, "tools/call", { name: "slow" }), headers);
    await eventually(() => expect(state).toHaveBeenLastCalledWith("started"));
    await post(url, legacy(undefined, "notifications/cancelled", { requestId: 2 }), headers);
    await call;
    expect(state).toHaveBeenLastCalledWith("stopped");
  });

  test("on stdio, a legacy client need not wait for its initialize result to be read", async () => {
    const { input, messages, done } = piped(dual());
    input.end(
      [
        legacy(1, "initialize", OPENING),
        legacy(2, "tools/list"),
        JSON.stringify(modernRequest(3, "tools/list")),
      ].join("\n"),
    );
    await done;
    expect(messages.filter(({ result }) => result)).toHaveLength(3);
  });
});
