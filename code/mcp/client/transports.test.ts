import { setImmediate as nextTurn } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import {
  eventually,
  fakeClock,
  isRunning,
  scriptedHttp,
  scriptedStdio,
  setEnvironment,
} from "../../testing/index.suite.ts";
import { McpClient, StdioTransport } from "../node/client.ts";

describe("stdio", () => {
  test("a stray line is reported, and reading goes on", async () => {
    const onWarning = vi.fn();
    const transport = scriptedStdio(
      ({ id }, send) => {
        console.log("Server started");
        send({ id, result: { said: "سلام" } });
      },
      { onWarning },
    );
    expect(await new McpClient(transport).request("x")).toEqual({ said: "سلام" });
    expect(onWarning.mock.calls[0][0]).toContain("Server started");
  });

  test("a crash fails the open request, and the next one restarts the server (STD-5)", async () => {
    const client = new McpClient(
      scriptedStdio(({ id, method }, send) =>
        method === "crash" ? process.exit(3) : send({ id, result: {} }),
      ),
    );
    await expect(client.request("crash")).rejects.toThrow("status 3");
    expect(await client.request("x")).toEqual({});
  });

  test("aborting sends a cancellation, and the late response is ignored (CAN-1, CAN-4)", async () => {
    const stop = new AbortController();
    const client = new McpClient(
      scriptedStdio(
        ({ id, method, params }, send, state) => {
          if (method === "notifications/cancelled")
            send({ id: (state.cancelled = params.requestId), result: {} });
          if (method === "report") send({ id, result: state });
        },
        { onWire: () => setImmediate(() => stop.abort("enough")) },
      ),
    );
    await expect(client.request("slow", {}, { signal: stop.signal })).rejects.toBe("enough");
    expect(await client.request("report")).toEqual({ cancelled: 1 });
  });

  test("notifications reach their own subscription, and either ending is clean (SUB-6)", async () => {
    const client = new McpClient(
      scriptedStdio(({ id }, send) => {
        if (id === 1) return;
        for (const to of [2, 1])
          send({
            method: "n",
            params: { to, _meta: { "io.modelcontextprotocol/subscriptionId": to } },
          });
        send({ id: 1, result: {} });
        send({ method: "notifications/cancelled", params: { requestId: 2 } });
      }),
    );
    const heard = [[], []];
    await Promise.all(
      heard.map((list) =>
        client.listen({}, { onNotification: ({ params }) => list.push(params.to) }),
      ),
    );
    expect(heard).toEqual([[1], [2]]);
  });

  test("a server that ignores stdin and SIGTERM is killed, and never saw the token (STD-4)", async () => {
    setEnvironment({ MCP_TOKEN: "secret" });
    const client = new McpClient(
      scriptedStdio(({ id }, send) => {
        process.on("SIGTERM", () => {});
        setInterval(() => {}, 1000);
        send({ id, result: { pid: process.pid, token: process.env.MCP_TOKEN } });
      }),
    );
    const { pid, token } = await client.request("x");
    fakeClock();
    const closed = client.close();
    await vi.advanceTimersByTimeAsync(900);
    expect(isRunning(pid)).toBe(true);
    await vi.advanceTimersByTimeAsync(1200);
    await closed;
    expect([isRunning(pid), token]).toEqual([false, undefined]);
  });

  test.each([
    [() => console.log("x".repeat(2000)), "over 1000 bytes"],
    [() => console.log("junk\n".repeat(2000)), "lines that are not MCP"],
  ])("a flood is cut off %#", async (script, message) => {
    const transport = scriptedStdio(script, { maxMessageBytes: 1000, onWarning() {} });
    await expect(new McpClient(transport).request("x")).rejects.toThrow(message);
  });

  test("a server that does not read cannot make us queue without end", async () => {
    const transport = new StdioTransport([process.execPath, "-e", "setTimeout(() => {}, 20000)"]);
    const message = { jsonrpc: "2.0", method: "n", params: { text: "x".repeat(35_000_000) } };
    await transport.send(message).then(() => transport.send(message));
    await expect(transport.send(message)).rejects.toMatchObject({ kind: "limit" });
    fakeClock();
    await Promise.all([transport.close(), vi.advanceTimersByTimeAsync(2100)]);
  });

  test("a missing program is named", async () => {
    await expect(
      new McpClient(new StdioTransport(["no-such-mcp-server"])).request("x"),
    ).rejects.toThrow("no-such-mcp-server");
  });
});

describe("HTTP", () => {
  const stream = (response) =>
    response.writeHead(200, { "Content-Type": "text/event-stream; charset=utf-8" });

  test("an SSE reply survives being cut at every byte, with comments and CRLF", async () => {
    const transport = await scriptedHttp(async ({ id }, response) => {
      const events = `:\r\n\r\nid: 1\ndata:\n\ndata: {"jsonrpc":"2.0","method":"n"}\r\n\r\ndata: {"jsonrpc":"2.0","id":${id},\ndata: "result":{"said":"café سلام"}}\n\n`;
      stream(response);
      for (const byte of Buffer.from(events)) await nextTurn(response.write(Buffer.of(byte)));
    });
    const onNotification = vi.fn();
    expect(await new McpClient(transport).request("x", {}, { onNotification })).toEqual({
      said: "café سلام",
    });
    expect(onNotification).toHaveBeenCalledOnce();
  });

  test.each([
    ["a page", (response) => response.writeHead(502).end("<html>"), "invalid"],
    [
      "a redirect",
      (response) => response.writeHead(307, { Location: "/elsewhere" }).end(),
      "invalid",
    ],
    ["another id", (response) => response.end('{"jsonrpc":"2.0","id":99,"result":{}}'), "invalid"],
    [
      "deep nesting",
      (response) =>
        response.end(`{"jsonrpc":"2.0","id":1,"result":${'{"a":'.repeat(110)}1${"}".repeat(111)}`),
      "invalid",
    ],
    ["an empty stream", (response) => stream(response).end(), "dropped"],
    ["a large body", (response) => response.write("x".repeat(2000)), "limit"],
    [
      "an endless event",
      (response) => stream(response).write(`data: ${"x".repeat(2000)}`),
      "limit",
    ],
  ])("%s is a clear failure", async (_name, answer, kind) => {
    const transport = await scriptedHttp((_message, response) => void answer(response), {
      maxMessageBytes: 1000,
    });
    await expect(new McpClient(transport).request("x")).rejects.toMatchObject({ kind });
  });

  test("a timeout hangs up, and the token is sent but never shown", async () => {
    const [events, server] = [[], {}];
    const transport = await scriptedHttp(
      (_message, response, { headers }) => {
        server.authorization = headers.authorization;
        response.on("close", () => (server.closed = true));
        vi.advanceTimersByTime(500);
      },
      { token: "hunter2", onWire: (event) => events.push(event) },
    );
    fakeClock();
    await expect(new McpClient(transport, { timeoutMs: 500 }).request("x")).rejects.toMatchObject({
      kind: "timeout",
    });
    await eventually(() =>
      expect(server).toEqual({ authorization: "Bearer hunter2", closed: true }),
    );
    expect(JSON.stringify(events)).not.toContain("hunter2");
  });
});
