import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import {
  ANY,
  eventually,
  fakeClock,
  newServer,
  piped,
  untilAborted,
} from "../../testing/index.suite.ts";
import { modernRequest } from "../protocol/index.ts";
import { text } from "./server.ts";

const call = (id, name, args) =>
  modernRequest(id, "tools/call", { name, arguments: args, _meta: { progressToken: "p" } });
const echo = (options) => newServer(options).tool("echo", ANY, ({ say }) => text(say));

test("junk gets its error, and serving goes on", async () => {
  const { input, messages, done } = piped(echo({ limits: { maxMessageBytes: 500 } }));
  input.write(
    `{\n[]\n${"x".repeat(600)}\n\r\n{"jsonrpc":"2.0","id":5,"result":{}}\n{"jsonrpc":"2.0","method":"notifications/cancelled"}\n`,
  );
  for (const byte of Buffer.from(JSON.stringify(call(1, "echo", { say: "café سلام" }))))
    input.write(Buffer.of(byte));
  input.end();
  await done;
  expect(messages.map(({ error, result }) => error?.code ?? result.content[0].text)).toEqual([
    -32700,
    -32600,
    -32600,
    "café سلام",
  ]);
  expect(messages[0]).not.toHaveProperty("id");
});

test.each([0, "", 7])(
  "cancelling id %j stops the work, and nothing more is sent (CAN-3)",
  async (id) => {
    let stopped = false;
    const server = newServer().tool("slow", ANY, async (_args, context) => {
      await untilAborted(context).catch(() => (stopped = true));
      context.progress(1);
      return text("late");
    });
    const { input, write, messages, done } = piped(server);
    write(call(id, "slow"));
    write({ method: "notifications/cancelled", params: { requestId: id } });
    await eventually(() => expect(stopped).toBe(true));
    input.end();
    await done;
    expect(messages).toEqual([]);
  },
);

test("at the end of input, subscriptions end cleanly and stuck requests are given up (STD-3)", async () => {
  fakeClock();
  const { input, write, messages, done } = piped(
    newServer().tool("stuck", ANY, () => new Promise(() => {})),
    { graceMs: 500 },
  );
  write(modernRequest("s", "subscriptions/listen", { notifications: {} }));
  write(call(1, "stuck"));
  write(call(1, "stuck"));
  await once(input.end(), "end");
  await vi.advanceTimersByTimeAsync(510);
  await done;
  expect(messages.map(({ method, error, id }) => method ?? error?.code ?? id).toSorted()).toEqual([
    -32600,
    "notifications/cancelled",
    "notifications/subscriptions/acknowledged",
    "s",
  ]);
});

test.each([16_384, 65_536])(
  "a client that does not read holds little memory, and loses no answer (WB-8, buffer of %i)",
  async (highWaterMark) => {
    const { input, output, write, messages, read, done } = piped(
      echo({ limits: { maxQueuedBytes: 50_000 } }),
      { unread: true, highWaterMark },
    );
    for (let id = 0; id < 200; id++) {
      write(call(id, "echo", { say: "x".repeat(10_000) }));
      await nextTurn();
    }
    expect(output.writableLength).toBeLessThan(100_000);
    input.end();
    read();
    await done;
    expect(messages.filter(({ result }) => result)).toHaveLength(200);
  },
);

test("a request that floods a slow reader is ended with an error", async () => {
  const server = newServer({ limits: { maxQueuedBytes: 50_000 } }).tool(
    "flood",
    ANY,
    (_args, context) => {
      for (let step = 0; step < 1000; step++) context.progress(step, 1000, "x".repeat(1000));
      return text("");
    },
  );
  const { write, messages, read } = piped(server, { unread: true });
  write(call(1, "flood"));
  await nextTurn();
  read();
  await eventually(() => expect(messages.at(-1)?.error?.message).toContain("unread bytes"));
  expect(messages.length).toBeLessThan(100);
});

test("a burst of requests is not started while its replies go unread, and none is lost", async () => {
  let started = 0;
  const server = newServer({ limits: { maxQueuedBytes: 100_000 } }).tool("big", ANY, async () => {
    started += 1;
    await nextTurn();
    return text("x".repeat(200_000));
  });
  const { input, output, messages, read, done } = piped(server, { unread: true });
  input.end(Array.from({ length: 200 }, (_, id) => JSON.stringify(call(id, "big"))).join("\n"));
  await eventually(() => expect(output.writableLength).toBeGreaterThan(100_000));
  expect(started).toBeLessThan(20);
  read();
  await done;
  expect(new Set(messages.filter(({ result }) => result).map(({ id }) => id)).size).toBe(200);
});

test("slow requests still run side by side", async () => {
  fakeClock();
  const waiting = [];
  const server = newServer().tool(
    "wait",
    ANY,
    () => new Promise((resolve) => waiting.push(resolve)),
  );
  const { write } = piped(server);
  for (let id = 0; id < 40; id++) write(call(id, "wait"));
  await vi.advanceTimersByTimeAsync(1000);
  expect(waiting).toHaveLength(40);
});
