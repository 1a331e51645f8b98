import { describe, expect, test, vi } from "vitest";
import { createDemoServer } from "../../servers/demo-server.ts";
import {
  ADAPTERS,
  ANY,
  eventually,
  fakeClock,
  KEY,
  newServer,
  openStream,
  piped,
  post,
  scriptedHttp,
  scriptedStdio,
  untilAborted,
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
    [error(404, -32601), "legacy"],
    [error(200, -32601), "legacy"],
    [error(200, -32602), "legacy"],
    [error(400, -32000), "legacy"],
    [(response) => response.writeHead(400).end('{"detail":"no"}'), "legacy"],
    [(response) => response.writeHead(400).end(), "legacy"],
    ...[401, 403, 429, 500].map((status) => [error(status, -32000), status]),
    [(response) => response.writeHead(401).end(), 401],
    [(response) => response.writeHead(502).end("<html>"), 502],
  ])("%j shows %s", async (answer, era) => expect(await eraAfter(answer)).toBe(era));

  test("404 with -32601 shows a modern server if initialize fails too", async () => {
    const transport = await scriptedHttp(() => error(404, -32601));
    expect(await new DualEraTransport(transport).era()).toBe("modern");
  });

  test("the HTTP+SSE transport is named", async () => {
    const transport = await scriptedHttp((_message, response, { method }) => {
      if (method !== "GET") return void response.writeHead(404).end("<html>Cannot POST</html>");
      response.writeHead(200, { "Content-Type": "text/event-stream" });
      response.write("event: endpoint\ndata: /messages?sessionId=1\n\n");
    });
    await expect(new DualEraTransport(transport).era()).rejects.toThrow("HTTP+SSE");
  });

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
    ["before", -32602],
    ["after", -32601],
  ])(
    "a slow starter stays modern if it answers the probe %s it refuses initialize",
    async (when, code) => {
      const script = `({ id, method }, send) => {
      if (method === "${when === "before" ? "initialize" : "go on"}")
        send({ id: "probe", result: { supportedVersions: [] } });
      if (method === "initialize") send({ id, error: { code: ${code}, message: "" } });
    }`;
      // "go on" is sent once the client has dealt with the refusal.
      const onWire = ({ body }) =>
        when === "after" &&
        body.includes(`${code}`) &&
        setImmediate(() => transport.send({ jsonrpc: "2.0", method: "go on" }));
      const transport = scriptedStdio(script, { onWire });
      fakeClock();
      const era = new DualEraTransport(transport, { probeTimeoutMs: 500 }).era();
      await vi.advanceTimersByTimeAsync(500);
      expect(await era).toBe("modern");
    },
  );
});

describe.each(Object.entries(ADAPTERS))("the server on %s (ERA-8)", (_name, { listening }) => {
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

  test("a ping is answered before initialize", async () => {
    expect((await post((await listening(dual())).url, legacy(1, "ping"))).result).toEqual({});
    const { write, messages } = piped(dual());
    write({ id: 1, method: "ping" });
    await eventually(() => expect(messages).toEqual([{ jsonrpc: "2.0", id: 1, result: {} }]));
  });

  test("a URL question gets the id that the legacy era requires, and its answer counts", async () => {
    const params = { mode: "url", message: "Pay", url: "https://pay.example" };
    const server = newServer().tool("pay", ANY, (_args, context) =>
      context.inputResponses.pay
        ? { content: [], structuredContent: context.inputResponses.pay }
        : context.ask({ pay: { method: "elicitation/create", params } }),
    );
    const { url } = await listening(dual(server));
    const opening = { ...OPENING, capabilities: { elicitation: { url: {} } } };
    const headers = {
      "Mcp-Session-Id": (await post(url, legacy(1, "initialize", opening))).headers[
        "mcp-session-id"
      ],
    };
    const stream = await openStream(
      url,
      JSON.parse(legacy(2, "tools/call", { name: "pay" })),
      headers,
    );
    const events = [];
    stream.on("data", (chunk) => events.push(JSON.parse(String(chunk).slice("data:".length))));
    await eventually(() =>
      expect(events[0].params).toEqual({ ...params, elicitationId: expect.any(String) }),
    );
    await post(
      url,
      JSON.stringify({ jsonrpc: "2.0", id: events[0].id, result: { action: "accept" } }),
      headers,
    );
    await eventually(() =>
      expect(events[1].result.structuredContent).toEqual({ action: "accept" }),
    );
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
    const server = newServer().tool("slow", ANY, (_args, context) => {
      state("started");
      return untilAborted(context).finally(() => state("stopped"));
    });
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
