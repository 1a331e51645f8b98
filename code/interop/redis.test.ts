import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../deploy/processes.ts";
import { HttpTransport, inProcess, keepListening, McpClient } from "../mcp/client/index.ts";
import { modernRequest } from "../mcp/protocol/index.ts";
import { createHelpdesk } from "../servers/helpdesk/helpdesk.ts";
import { RedisStore } from "../servers/helpdesk/redis-store.ts";
import { storeSuite } from "../servers/helpdesk/store.suite.ts";
import { describeExportTasks } from "../servers/helpdesk/tasks.suite.ts";
import { temporaryFolder } from "../system/folders.ts";
import { eventually, loggedErrors, scratchFolder } from "../testing/index.suite.ts";
import { listening, program, startRedis } from "./programs.ts";

describe("RedisStore", () => {
  let redis;
  beforeAll(async () => {
    redis = await startRedis(temporaryFolder());
  });
  afterAll(() => redis.stop());
  storeSuite(() => ({ open: () => RedisStore.open(redis.url), flags: ["--redis", redis.url] }));
});

async function helpdeskOn(redis) {
  const store = await RedisStore.open(redis.url);
  onTestFinished(() => store.close());
  const sealingKey = await store.sealingKey();
  return {
    store,
    sealingKey,
    client: new McpClient(inProcess(createHelpdesk(store, { sealingKey }))),
  };
}

test("calls fail clearly while Redis is away, and calls and listeners recover", async () => {
  const folder = temporaryFolder();
  let redis = await startRedis(folder);
  onTestFinished(() => redis.stop());
  const { client, store } = await helpdeskOn(redis);
  const ticket = (await client.callTool("open_ticket", { title: "Wi-Fi" })).structuredContent;
  const heard = { onAcknowledged: vi.fn(), onNotification: vi.fn() };
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const filter = { resourceSubscriptions: [`helpdesk://tickets/${ticket.ticketId}`] };
  keepListening(client, filter, { ...heard, signal: stop.signal });
  await vi.waitFor(() => expect(heard.onAcknowledged).toHaveBeenCalledTimes(1));

  await redis.stop("SIGTERM");
  await vi.waitFor(() => expect(store.isReady).toBe(false));
  await expect(client.callTool("add_note", { ...ticket, note: "Refused" })).rejects.toThrow(
    "The ticket store is unavailable. Nothing was changed",
  );

  redis = await startRedis(folder, redis.port);
  await vi.waitFor(() => expect(heard.onAcknowledged).toHaveBeenCalledTimes(2), 20_000);
  await client.callTool("add_note", { ...ticket, note: "Accepted" });
  expect((await client.callTool("get_ticket", ticket)).structuredContent.notes).toEqual([
    "Accepted",
  ]);
  await vi.waitFor(() => expect(heard.onNotification).toHaveBeenCalled());
});

test("a Redis that hangs gets a clear error too", async () => {
  const redis = await startRedis(temporaryFolder());
  onTestFinished(() => redis.stop());
  const { client } = await helpdeskOn(redis);
  execFileSync("redis-cli", ["-p", `${redis.port}`, "client", "pause", "10000"]);
  await expect(client.callTool("open_ticket", { title: "Wi-Fi" })).rejects.toThrow(
    "may have taken effect",
  );
});

test("a Redis that comes back empty gets the running replicas' sealing key", async () => {
  let redis = await startRedis(temporaryFolder());
  onTestFinished(() => redis.stop());
  const { sealingKey } = await helpdeskOn(redis);
  await redis.stop();
  redis = await startRedis(temporaryFolder(), redis.port);
  const stored = () =>
    execFileSync("redis-cli", ["-p", `${redis.port}`, "get", "helpdesk:v1:sealing-key"]);
  await vi.waitFor(() => expect(String(stored()).trim()).toBe(sealingKey), 10_000);
});

test("a start without Redis names the address, and not the password", async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const error = await RedisStore.open(`redis://:hunter2@${address}`).catch((failure) => failure);
  expect(error.message).toContain(`Cannot use Redis at ${address}`);
  expect(error.message).not.toContain("hunter2");
});

const command = ({ port }, ...words) =>
  String(execFileSync("redis-cli", ["-p", `${port}`, ...words])).trim();

async function freshRedis() {
  const redis = await startRedis(temporaryFolder());
  onTestFinished(() => redis.stop());
  return redis;
}

test.each([
  [
    "frozen",
    ({ pid }) => process.kill(pid, "SIGSTOP"),
    ({ pid }) => process.kill(pid, "SIGCONT"),
    "No answer",
    "This call may have taken effect",
  ],
  [
    "made a replica",
    async (redis) => command(redis, "replicaof", "127.0.0.1", `${await freePort()}`),
    (redis) => command(redis, "replicaof", "no", "one"),
    "READONLY",
    "Nothing was changed",
  ],
  [
    "out of memory",
    (redis) => command(redis, "config", "set", "maxmemory", "1"),
    (redis) => command(redis, "config", "set", "maxmemory", "0"),
    "OOM",
    "Nothing was changed",
  ],
])(
  "a Redis that is %s makes the store unready, with the cause in the log",
  async (_name, harm, mend, cause, outcome) => {
    const logged = loggedErrors();
    const redis = await freshRedis();
    const { client, store } = await helpdeskOn(redis);
    await harm(redis);
    await eventually(() => expect(store.isReady).toBe(false));
    await expect(client.callTool("open_ticket", { title: "Wi-Fi" })).rejects.toThrow(outcome);
    mend(redis);
    await eventually(() => expect(store.isReady).toBe(true));
    expect(logged).toEqual([expect.stringContaining(cause), "Redis works again"]);
  },
);

test("replicas agree on a key when a new one is the first to find Redis empty", async () => {
  const redis = await freshRedis();
  async function replica() {
    const serve = ["serve", "--http", "--server", "helpdesk", "--redis", redis.url, "--port"];
    const service = await listening(program("main.ts", ...serve));
    onTestFinished(() => service.stop());
    const transport = new HttpTransport(service.url);
    const list = async (cursor) =>
      (await transport.request(modernRequest(1, "resources/list", { cursor }))).message;
    return { pid: service.pid, list };
  }
  const old = await replica();
  process.kill(old.pid, "SIGSTOP");
  command(redis, "flushall");
  const young = await replica();
  process.kill(old.pid, "SIGCONT");
  const { nextCursor } = (await young.list()).result;
  await eventually(async () =>
    expect((await old.list(nextCursor)).result.resources).toHaveLength(20),
  );
});

test("a user name in the URL signs in with the separate password", async () => {
  const redis = await freshRedis();
  command(redis, "acl", "setuser", "app", "on", ">p@ss/w%rd", "~*", "&*", "+@all");
  command(redis, "acl", "setuser", "default", "off");
  const store = await RedisStore.open(redis.url.replace("//", "//app@"), "p@ss/w%rd");
  onTestFinished(() => store.close());
  expect(await store.ids("ana")).toEqual([]);
});

describeExportTasks(async () => {
  const own = await startRedis(scratchFolder());
  onTestFinished(() => own.stop());
  return ["--redis", own.url];
});

test.each([
  ["a wrong password", (url) => url.replace("//", "//app:wrong@"), "WRONGPASS"],
  ["a database that is not there", (url) => `${url}/99`, "DB index is out of range"],
])("a start with %s names the cause", async (_name, change, cause) => {
  await expect(RedisStore.open(change((await freshRedis()).url))).rejects.toThrow(cause);
});
