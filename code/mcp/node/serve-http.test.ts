import { once } from "node:events";
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import {
  ANY,
  eventually,
  fakeClock,
  listening,
  newServer,
  openStream,
  post,
} from "../../testing/index.suite.ts";
import { mirrorHeaders, modernRequest } from "../protocol/index.ts";
import { HttpTransport, McpClient } from "./client.ts";
import { text } from "./server.ts";

function rawRequest(request) {
  const body = JSON.stringify(request);
  const headers = {
    Host: "localhost",
    "Content-Type": "application/json",
    "Content-Length": body.length,
    ...mirrorHeaders(request),
  };
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  return `POST /mcp HTTP/1.1\r\n${lines.join("")}\r\n${body}`;
}

test("/healthz takes any Host", async () => {
  const { url } = await listening(newServer());
  expect(
    (await post(new URL("/healthz", url), undefined, { Host: "balancer" }, "GET")).status,
  ).toBe(200);
});

test("pipelined listen requests give their slots back when the connection closes", async () => {
  const { url, port } = await listening(newServer({ limits: { maxOpenStreams: 3 } }));
  const listen = modernRequest(1, "subscriptions/listen", { notifications: {} });
  for (let round = 0; round < 2; round++) {
    const socket = connect(port, "127.0.0.1");
    socket.write(rawRequest(listen).repeat(5));
    await once(socket, "data");
    socket.destroy();
  }
  await eventually(async () => {
    const streams = await Promise.all([1, 2, 3].map(() => openStream(url, listen)));
    for (const stream of streams) stream.destroy();
    expect(streams.map(({ statusCode }) => statusCode)).toEqual([200, 200, 200]);
  });
});

test("pipelined requests are answered in turn, and not while their replies go unread", async () => {
  const handler = vi.fn(() => text("x".repeat(5_000_000)));
  const { port, url } = await listening(newServer().tool("big", ANY, handler));
  const socket = connect(port, "127.0.0.1");
  socket.write(rawRequest(modernRequest(1, "tools/call", { name: "big" })).repeat(20));
  await once(socket, "readable");
  await post(url, modernRequest(1, "tools/list"));
  expect(handler.mock.calls.length).toBeLessThan(5);

  socket.resume();
  await eventually(() => expect(socket.bytesRead).toBeGreaterThan(100_000_000));
  expect(handler).toHaveBeenCalledTimes(20);
  socket.destroy();
});

test("closing turns unready, finishes requests and ends subscriptions cleanly (WB-9)", async () => {
  let finish;
  const server = newServer().tool("slow", ANY, () => new Promise((resolve) => (finish = resolve)));
  const running = await listening(server);
  const client = new McpClient(new HttpTransport(running.url));
  const onAcknowledged = vi.fn();
  const [listen, call] = [client.listen({}, { onAcknowledged }), client.callTool("slow")];
  await eventually(() =>
    expect([typeof finish, onAcknowledged.mock.calls.length]).toEqual(["function", 1]),
  );

  fakeClock();
  const onClosed = vi.fn();
  running.close({ noticeMs: 100 }).then(onClosed);
  expect((await post(new URL("/healthz", running.url), undefined, {}, "GET")).status).toBe(503);
  await vi.advanceTimersByTimeAsync(110);
  await expect(listen).resolves.toBeUndefined();
  // By now idle connections are being closed, and the one with the call must not be.
  await vi.advanceTimersByTimeAsync(130);
  finish(text("finished"));
  expect((await call).content[0].text).toBe("finished");
  await eventually(() => expect(onClosed).toHaveBeenCalled());
  await expect(new McpClient(new HttpTransport(running.url)).discover()).rejects.toMatchObject({
    kind: "unreachable",
  });
});

test("closing waits for a large reply that is read slowly", async () => {
  const server = newServer().tool("big", ANY, () => text("x".repeat(20_000_000)));
  const running = await listening(server);
  const reply = await openStream(running.url, modernRequest(1, "tools/call", { name: "big" }));
  const closed = running.close();
  // Each sweep for idle connections starts by ending the subscriptions.
  const sweeps = vi.spyOn(server, "endSubscriptions");
  await eventually(() => expect(sweeps.mock.calls.length).toBeGreaterThan(1));
  expect((await json(reply)).result.content[0].text).toHaveLength(20_000_000);
  await closed;
});
