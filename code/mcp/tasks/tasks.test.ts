import { setImmediate as nextTurn } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  ANY,
  ask,
  eventually,
  fakeClock,
  listening,
  newServer,
  post,
  untilAborted,
} from "../../testing/index.suite.ts";
import { ClientError, HttpTransport, inProcess, McpClient } from "../node/client.ts";
import { McpError, modernRequest } from "../protocol/index.ts";
import { form, structured, text, toolError } from "../server/index.ts";
import { followTasks, MemoryTaskStore, TASKS_EXTENSION, Tasks, waitForTask } from "./index.ts";

const capabilities = { extensions: { [TASKS_EXTENSION]: {} }, elicitation: {} };
const QUESTION = form("Sure?", { type: "object", properties: {} });
// On a fake clock. The replica that does the work looks in the store this often.
const untilStoreIsRead = () => vi.advanceTimersByTimeAsync(200);

/** A server whose tool "t" runs `work` as a task. */
function replica(work, { store = new MemoryTaskStore(), tool = ANY, ...options } = {}) {
  const onError = vi.fn();
  const tasks = new Tasks(store, { pollIntervalMs: 10, onError, ...options });
  onTestFinished(() => tasks.close(0));
  const server = newServer({ extensions: [tasks] }).tool("t", tool, (_args, context) =>
    tasks.start(context, work),
  );
  const send = (method, params, id = "a") =>
    ask(server, method, params, { capabilities, caller: { id } });
  const start = async (id) => (await send("tools/call", { name: "t" }, id)).result.taskId;
  const reaches = (taskId, status) =>
    eventually(async () => {
      const { result } = await send("tasks/get", { taskId });
      expect(result.status).toBe(status);
      return result;
    });
  const client = (more, transport = inProcess(server, { caller: { id: "a" } })) =>
    new McpClient(transport, {
      extensions: [followTasks(more)],
      capabilities: { elicitation: {} },
      ...more,
    });
  return { server, store, tasks, onError, send, start, reaches, client };
}

describe("the server", () => {
  test("every task method needs the extension in that very request (TASK-1, TASK-2)", async () => {
    const { server, start } = replica(untilAborted);
    const params = {
      name: "t",
      taskId: await start(),
      inputResponses: {},
      notifications: { taskIds: ["x"] },
    };
    for (const method of [
      "tools/call",
      "tasks/get",
      "tasks/update",
      "tasks/cancel",
      "subscriptions/listen",
    ]) {
      const requiredCapabilities = { extensions: { [TASKS_EXTENSION]: {} } };
      expect((await ask(server, method, params)).error).toMatchObject({
        code: -32021,
        data: { requiredCapabilities },
      });
    }
  });

  test("no reply comes until the task is stored (TASK-3)", async () => {
    const store = new MemoryTaskStore();
    const create = store.create.bind(store);
    // A reply that did not wait would come within this turn.
    store.create = (stored) => nextTurn().then(() => create(stored));
    expect(await store.get(await replica(untilAborted, { store }).start())).toBeDefined();
  });

  test.each([
    ["a tool error", () => toolError("No"), { status: "completed", result: { isError: true } }],
    [
      "a protocol error",
      () => Promise.reject(new McpError(-32602, "Bad")),
      { status: "failed", error: { code: -32602 } },
    ],
    [
      "an exception",
      () => Promise.reject(new Error("secret")),
      { status: "failed", error: { message: "Internal error" } },
    ],
    [
      "a result that breaks the schema",
      () => structured({ n: "secret" }),
      { status: "failed", error: { code: -32603 } },
    ],
  ])("%s ends the task truthfully (TASK-6)", async (_case, work, outcome) => {
    const outputSchema = { type: "object", properties: { n: { type: "integer" } } };
    const { start, reaches } = replica(work, { tool: { ...ANY, outputSchema } });
    const task = await reaches(await start(), outcome.status);
    expect(task).toMatchObject(outcome);
    expect(JSON.stringify(task)).not.toContain("secret");
  });

  test("another caller's task, an expired one and a made-up one get one answer (TASK-5, TASK-7)", async () => {
    const { send, start, store, reaches } = replica(untilAborted);
    const [taskId, old] = [await start(), await start()];
    await store.update(old, (stored) => ({ ...stored, expiresAt: 0 }));
    for (const method of ["tasks/get", "tasks/update", "tasks/cancel"]) {
      const errors = [
        [taskId, "b"],
        [old, "a"],
        ["x", "a"],
        [7, "a"],
      ].map(
        async ([id, caller]) =>
          (await send(method, { taskId: id, inputResponses: {} }, caller)).error,
      );
      expect(await Promise.all(errors)).toEqual(
        Array(4).fill({ code: -32602, message: "Unknown or expired task" }),
      );
    }
    await reaches(taskId, "working");
  });

  test("another replica cancels the work, and a late result does not undo that", async () => {
    fakeClock();
    let signal;
    const work = (task) =>
      untilAborted({ signal: (signal = task.signal) }).catch(() => text("late"));
    const first = replica(work);
    const second = replica(work, { store: first.store });
    const taskId = await first.start();
    await second.send("tasks/cancel", { taskId });
    await untilStoreIsRead();
    expect(signal.aborted).toBe(true);
    await first.tasks.close();
    expect((await second.reaches(taskId, "cancelled")).result).toBeUndefined();
  });

  test("questions have new keys, can be answered one by one on any replica, and only once", async () => {
    fakeClock();
    const first = replica(async ({ ask: put }) =>
      structured([await put({ a: QUESTION, b: QUESTION }), await put({ a: QUESTION })]),
    );
    const { send, reaches } = replica(untilAborted, { store: first.store });
    const taskId = await first.start();
    const open = async () => Object.keys((await reaches(taskId, "input_required")).inputRequests);
    const answer = (key, n) =>
      send("tasks/update", { taskId, inputResponses: { [key]: { n }, other: {} } }).then(
        untilStoreIsRead,
      );
    const [a, b] = await open();
    await answer(a, 1);
    await answer(a, 9);
    expect(await open()).toEqual([b]);
    await answer(b, 2);
    const [again] = await open();
    expect([a, b]).not.toContain(again);
    await answer(again, 3);
    expect((await reaches(taskId, "completed")).result.structuredContent).toEqual([
      { a: { n: 1 }, b: { n: 2 } },
      { a: { n: 3 } },
    ]);
  });

  test("a lease keeps a slow task alive, and ends one whose replica is cut off", async () => {
    fakeClock();
    const shared = new MemoryTaskStore();
    let isCutOff = false;
    let signal;
    const via =
      (name) =>
      (...args) =>
        isCutOff ? new Promise(() => {}) : shared[name](...args);
    const store = { create: via("create"), get: via("get"), update: via("update") };
    const taskId = await replica((task) => untilAborted({ signal: (signal = task.signal) }), {
      store,
    }).start();
    const { send } = replica(untilAborted, { store: shared });
    const afterMs = (ms) =>
      vi.advanceTimersByTimeAsync(ms).then(() => send("tasks/get", { taskId }));

    expect((await afterMs(60_000)).result.status).toBe("working");
    isCutOff = true;
    expect((await afterMs(10_500)).result).toMatchObject({
      status: "failed",
      error: { code: -32603 },
    });
    expect(signal.aborted).toBe(true);
    vi.useRealTimers();
  });

  test("a replica that stops fails its unfinished tasks at once", async () => {
    const { start, tasks, send } = replica(untilAborted);
    const taskId = await start();
    await tasks.close(0);
    expect((await send("tasks/get", { taskId })).result.status).toBe("failed");
  });

  test("one caller's tasks have a limit, which does not affect others", async () => {
    const { send, start } = replica(untilAborted, { maxTasks: 1 });
    await start();
    expect((await send("tools/call", { name: "t" })).error.message).toContain("1 tasks");
    expect(await start("b")).toBeTypeOf("string");
  });

  test("a task that could not be stored does not count against that limit", async () => {
    const { store, send, start } = replica(untilAborted, { maxTasks: 1 });
    vi.spyOn(store, "create").mockRejectedValueOnce(new McpError(-32603, "Away"));
    expect((await send("tools/call", { name: "t" })).error.message).toBe("Away");
    expect(await start()).toBeTypeOf("string");
  });

  test("on HTTP, Mcp-Name has to be the task's id (TASK-12)", async () => {
    const { url } = await listening(replica(untilAborted).server);
    const request = modernRequest(1, "tasks/get", { taskId: "x" }, capabilities);
    expect((await post(url, request)).error.code).toBe(-32602);
    expect((await post(url, request, { "Mcp-Name": "y" })).error.code).toBe(-32020);
  });
});

describe("the client", () => {
  test("callTool waits for the task over HTTP, and asks each question once", async () => {
    const { server, client } = replica(async ({ ask: put }) =>
      structured(await put({ a: QUESTION })),
    );
    const onInput = vi.fn(() => ({ action: "decline" }));
    const result = await client(
      { onInput },
      new HttpTransport((await listening(server)).url),
    ).callTool("t");
    expect([result.structuredContent, onInput.mock.calls.length]).toEqual([
      { a: { action: "decline" } },
      1,
    ]);
  });

  test("a failed task is the server's error", async () => {
    const { client } = replica(() => Promise.reject(new McpError(-32602, "Bad")));
    await expect(client().callTool("t")).rejects.toMatchObject({
      name: "ServerError",
      code: -32602,
    });
  });

  test.each(["an abort", "maxWaitMs"])("%s cancels the task (TASK-10)", async (how) => {
    const { client, reaches } = replica(untilAborted);
    const controller = new AbortController();
    let taskId;
    const onTask = (task) => [
      (taskId = task.taskId),
      how === "an abort" && controller.abort(new Error("stop")),
    ];
    const call = client({ onTask, maxWaitMs: how === "an abort" ? 60_000 : 30 }).callTool(
      "t",
      {},
      { signal: controller.signal },
    );
    await expect(call).rejects.toThrow(how === "an abort" ? "stop" : "did not end");
    await reaches(taskId, "cancelled");
  });

  test("a poll that fails is sent again, and a new client can go on with the task", async () => {
    const { server, client, start } = replica(async () => text("done"));
    const real = inProcess(server, { caller: { id: "a" } });
    let failures = 2;
    const request = (message, options) =>
      message.method === "tasks/get" && failures-- > 0
        ? Promise.reject(new ClientError("unreachable", "away"))
        : real.request(message, options);
    expect((await client({}, { ...real, request }).callTool("t")).content[0].text).toBe("done");
    expect((await waitForTask(client(), await start())).content[0].text).toBe("done");
  });
});
