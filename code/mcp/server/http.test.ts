import { json } from "node:stream/consumers";
import { setImmediate as nextTurn } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { createDemoServer } from "../../servers/demo-server.ts";
import {
  ADAPTERS,
  ANY,
  eventually,
  fakeClock,
  loggedErrors,
  newServer,
  openStream,
  post,
  spyOn,
} from "../../testing/index.suite.ts";
import { MetaKey, mirrorHeaders, modernRequest } from "../protocol/index.ts";
import { form, structured, text } from "./index.ts";

const BOTH = Object.entries(ADAPTERS);
const ADD = modernRequest(0, "tools/call", { name: "add", arguments: { a: 2, b: 3 } });
const OLD = modernRequest(0, "tools/list", { _meta: { [MetaKey.protocolVersion]: "2025-11-25" } });

describe.each(BOTH)("the checks on %s", (_adapter, { listening }) => {
  test.each([
    ["no Origin", ADD, {}, 200, undefined],
    ["a loopback Origin", ADD, { Origin: "http://localhost:5173" }, 200, undefined],
    ["a session id", ADD, { "Mcp-Session-Id": "x", "Last-Event-ID": "1" }, 200, undefined],
    ["a charset", ADD, { "Content-Type": "Application/JSON; charset=utf-8" }, 200, undefined],
    ["a look-alike Origin", ADD, { Origin: "http://localhost.other.example" }, 403, -31001],
    ["the null Origin", ADD, { Origin: "null" }, 403, -31001],
    ["a foreign Host", ADD, { Host: "rebound.example" }, 403, -31001],
    ["a form post", ADD, { "Content-Type": "text/plain" }, 415, -32600],
    ["bad JSON", "{", {}, 400, -32700],
    ["a batch", JSON.stringify([ADD]), {}, 400, -32600],
    ["a response", '{"jsonrpc":"2.0","id":1,"result":{}}', {}, 400, -32600],
    ["a notification", '{"jsonrpc":"2.0","method":"notifications/x"}', {}, 202, undefined],
    ["no version header", ADD, { "MCP-Protocol-Version": undefined }, 400, -32020],
    ["no Mcp-Name", ADD, { "Mcp-Name": undefined }, 400, -32020],
    ["another Mcp-Name", ADD, { "Mcp-Name": "Add" }, 400, -32020],
    ["another Mcp-Method", ADD, { "Mcp-Method": "tools/list" }, 400, -32020],
    ["an illegal Mcp-Method", modernRequest(0, "café"), {}, 400, -32020],
    [
      "no _meta",
      { ...ADD, params: { name: "add" } },
      { "MCP-Protocol-Version": "2026-07-28" },
      400,
      -32602,
    ],
    ["versions that differ", OLD, { "MCP-Protocol-Version": "2026-07-28" }, 400, -32020],
    ["an old version", OLD, {}, 400, -32022],
    ["an unknown method", modernRequest(0, "ping"), {}, 404, -32601],
    [
      "an integer that would be rounded",
      JSON.stringify(ADD).replace('"a":2', '"a":812345678901234567'),
      mirrorHeaders(ADD),
      400,
      -32600,
    ],
    ["too many values", JSON.stringify({ ...ADD, more: Array(200_000).fill(0) }), {}, 413, -32600],
    ["a large body", "x".repeat(5_000_000), { Connection: "keep-alive" }, 413, -32600],
    [
      "a large chunked body",
      "x".repeat(5_000_000),
      { Connection: "keep-alive", "Transfer-Encoding": "chunked" },
      413,
      -32600,
    ],
  ])("%s", async (_name, body, headers, status, code) => {
    const { url } = await listening(createDemoServer());
    const reply = await post(url, body, headers);
    expect([reply.status, reply.error?.code, reply.headers["mcp-session-id"]]).toEqual([
      status,
      code,
      undefined,
    ]);
    expect(await post(url, ADD)).toMatchObject({
      id: 0,
      result: { structuredContent: { sum: 5 } },
    });
  });

  test("GET and DELETE get 405 (ERA-7)", async () => {
    const { url } = await listening(newServer());
    for (const verb of ["GET", "DELETE"])
      expect(await post(url, undefined, {}, verb)).toMatchObject({
        status: 405,
        headers: { allow: "POST" },
      });
  });

  test("a wrapped Mcp-Name is unwrapped first (HDR-5)", async () => {
    const { url } = await listening(
      newServer().resource("memo://box/café", { name: "memo" }, () => "سلام"),
    );
    expect(
      (await post(url, modernRequest(1, "resources/read", { uri: "memo://box/café" }))).result
        .contents[0].text,
    ).toBe("سلام");
  });

  test("the longest URI fits in its header", async () => {
    const server = newServer().resourceTemplate("m://{text}", { name: "m" }, ({ text }) => text);
    const { url } = await listening(server);
    const uri = `m://${"語".repeat(8188)}`;
    const { result } = await post(url, modernRequest(1, "resources/read", { uri }));
    expect(result.contents[0].text).toBe(uri.slice(4));
  });

  test("a long reply arrives whole, wherever its emoji fall", async () => {
    const server = newServer().tool("long", ANY, ({ lead }) => text(lead + "😀".repeat(200_000)));
    const { url } = await listening(server);
    for (const lead of ["", "x"]) {
      const call = modernRequest(1, "tools/call", { name: "long", arguments: { lead } });
      expect((await post(url, call)).result.content[0].text === lead + "😀".repeat(200_000)).toBe(
        true,
      );
    }
  });

  test("authenticate gets the request, and the handler gets its caller", async () => {
    const server = newServer().tool("me", ANY, (_args, { caller }) => text(caller.id));
    const { url } = await listening(server, { authenticate: ({ method }) => ({ id: method }) });
    const { result } = await post(url, modernRequest(1, "tools/call", { name: "me" }));
    expect(result.content[0].text).toBe("POST");
  });

  test("only an origin that was named gets CORS", async () => {
    const { url } = await listening(createDemoServer(), {
      allowedOrigins: ["https://app.example"],
    });
    const preflight = (Origin) =>
      post(url, undefined, { Origin, "Access-Control-Request-Headers": "mcp-name" }, "OPTIONS");
    expect(await preflight("https://app.example")).toMatchObject({
      status: 204,
      headers: { "access-control-allow-headers": "mcp-name" },
    });
    expect(
      (await post(url, ADD, { Origin: "https://app.example" })).headers[
        "access-control-allow-origin"
      ],
    ).toBe("https://app.example");
    const other = await preflight("https://app.example.other.example");
    expect([other.status, other.headers["access-control-allow-origin"]]).toEqual([403, undefined]);
  });

  test("a missing capability gets 400, the rate limit 429, and a BigInt an error", async () => {
    const server = newServer({ limits: { callsPerSecond: 2 } })
      .tool("ask", ANY, (_args, context) =>
        context.ask({ q: form("?", { type: "object", properties: {} }) }),
      )
      .tool("big", ANY, () => ({ ...structured(1), structuredContent: 1n }));
    const { url } = await listening(server);
    spyOn(performance, "now").mockReturnValue(1);
    loggedErrors();
    const call = (name) =>
      post(url, modernRequest(1, "tools/call", { name, _meta: { progressToken: 1 } }));
    expect(await call("ask")).toMatchObject({ status: 400, error: { code: -32021 } });
    expect(await call("big")).toMatchObject({ id: 1, error: { code: -32603 } });
    expect(await call("ask")).toMatchObject({ status: 429, headers: { "retry-after": "1" } });
  });
});

describe.each(BOTH)("streams on %s", (_adapter, { listening }) => {
  test("are unbuffered, and kept alive by comments (HTTP-8, HTTP-9)", async () => {
    const { url } = await listening(newServer(), { keepAliveMs: 5 });
    const stream = await openStream(
      url,
      modernRequest(1, "subscriptions/listen", { notifications: {} }),
    );
    expect(stream.headers).toMatchObject({
      "content-type": "text/event-stream",
      "x-accel-buffering": "no",
    });
    let seen = "";
    stream.on("data", (chunk) => {
      seen += chunk;
    });
    await eventually(() => expect(seen).toMatch(/^data: .*acknowledged.*\n\n:\n\n/));
  });

  test.each([
    ["hangs up", (stream) => stream.destroy()],
    ["stops reading", () => {}],
  ])("a handler is cancelled when its client %s (CAN-2, WB-8)", async (_name, misbehave) => {
    let cancelled = false;
    let startFlood;
    const isOpen = new Promise((resolve) => (startFlood = resolve));
    const server = newServer({ limits: { maxQueuedBytes: 100_000 } }).tool(
      "flood",
      ANY,
      async (_args, context) => {
        context.progress(-1);
        await isOpen;
        for (let step = 0; step < 5000 && !context.signal.aborted; step++) {
          context.progress(step, undefined, "x".repeat(50_000));
          await nextTurn();
        }
        cancelled = context.signal.aborted;
        return text("");
      },
    );
    const { url } = await listening(server);
    misbehave(
      await openStream(
        url,
        modernRequest(1, "tools/call", { name: "flood", _meta: { progressToken: 1 } }),
      ),
    );
    startFlood();
    await eventually(() => expect(cancelled).toBe(true));
    expect((await post(url, modernRequest(2, "tools/list"))).status).toBe(200);
  });

  test("a reader that never takes an ordinary reply is dropped, and a slow one is not", async () => {
    const server = newServer({ limits: { maxQueuedBytes: 100_000 } });
    const handler = vi.fn(() => text("x".repeat(30_000_000)));
    const { url } = await listening(server.tool("big", ANY, handler));
    fakeClock();
    const open = () => openStream(url, modernRequest(1, "tools/call", { name: "big" }));
    const stalled = await open();
    const opening = open();
    // The second call is held back until the first reader has been dropped.
    while (handler.mock.calls.length < 2) await vi.advanceTimersByTimeAsync(50);
    const slow = await opening;
    let length = 0;
    for await (const chunk of slow) {
      length += chunk.length;
      // This reader takes 64 KB in a millisecond.
      vi.advanceTimersByTime(chunk.length / 65_536);
      await nextTurn();
    }
    expect(length).toBe(Number(slow.headers["content-length"]));
    await expect(json(stalled)).rejects.toThrow("aborted");
  });
});
