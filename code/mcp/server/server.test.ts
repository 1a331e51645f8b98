import { describe, expect, test, vi } from "vitest";
import { createDemoServer } from "../../servers/demo-server.ts";
import { ANY, ask, eventually, fc, newServer } from "../../testing/index.suite.ts";
import { inProcess } from "../client/index.ts";
import { MetaKey } from "../protocol/index.ts";
import { McpServer, structured, text, userMessage } from "./index.ts";

describe("every result", () => {
  test.each([
    ["server/discover", {}, true],
    ["tools/list", {}, true],
    ["prompts/list", {}, true],
    ["resources/list", {}, true],
    ["resources/templates/list", {}, true],
    ["resources/read", { uri: "demo://about" }, true],
    ["tools/call", { name: "add", arguments: { a: 1, b: 2 } }, false],
    ["prompts/get", { name: "explain", arguments: { topic: "x" } }, false],
  ])(
    "%s has its type, identity and hints, with no clientInfo sent (RES-1, CACHE-1, META-3)",
    async (method, params, cached) => {
      const { result } = await ask(createDemoServer(), method, params);
      expect(result).toMatchObject({
        resultType: "complete",
        _meta: { [MetaKey.serverInfo]: { name: "demo-server" } },
      });
      expect([Number.isInteger(result.ttlMs), "cacheScope" in result]).toEqual([cached, cached]);
    },
  );
});

describe("refusals", () => {
  test.each([
    ["tools/list", { _meta: { [MetaKey.protocolVersion]: 20260728 } }, -32602],
    ["tools/list", { _meta: { [MetaKey.clientCapabilities]: undefined } }, -32602],
    ["tools/list", { _meta: { [MetaKey.clientCapabilities]: [] } }, -32602],
    ["tools/list", { _meta: { [MetaKey.logLevel]: "loud" } }, -32602],
    ["tools/list", { _meta: { progressToken: 0.5 } }, -32602],
    ["ping", {}, -32601],
    ["constructor", {}, -32601],
    ["completion/complete", {}, -32601],
    ["tools/call", {}, -32602],
    ["tools/call", { name: "__proto__" }, -32602],
    ["tools/call", { name: "add", arguments: null }, -32602],
    ["resources/read", { uri: "demo://nothing" }, -32602],
    ["prompts/get", { name: "explain" }, -32602],
    ["prompts/get", { name: "explain", arguments: { topic: 1 } }, -32602],
    ["subscriptions/listen", {}, -32602],
    ["subscriptions/listen", { notifications: { resourceSubscriptions: "demo://about" } }, -32602],
  ])("%s %j gets %i", async (method, params, code) => {
    expect((await ask(createDemoServer(), method, params)).error.code).toBe(code);
  });

  test("an unknown version gets both lists (VER-1)", async () => {
    const { error } = await ask(newServer(), "server/discover", {
      _meta: { [MetaKey.protocolVersion]: "2025-11-25" },
    });
    expect(error).toMatchObject({
      code: -32022,
      data: { supported: ["2026-07-28"], requested: "2025-11-25" },
    });
  });

  test("initialize is told the version (ERA-6)", async () => {
    const { message } = await inProcess(newServer()).request({
      jsonrpc: "2.0",
      id: 1,
      method: "initialize",
    });
    expect(message.error.message).toContain("2026-07-28");
  });

  test("no params, however odd, cause an internal error", async () => {
    const server = createDemoServer().prompt("p", { complete: { a: () => [] } }, () =>
      userMessage(""),
    );
    const methods = [
      "tools/call",
      "tools/list",
      "resources/read",
      "prompts/get",
      "completion/complete",
    ];
    const value = fc.oneof(fc.jsonValue(), fc.constantFrom("add", "explain", "demo://about"));
    const keys = fc.constantFrom(
      "name",
      "uri",
      "arguments",
      "cursor",
      "ref",
      "argument",
      "context",
      "inputResponses",
      "requestState",
    );
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...methods),
        fc.dictionary(keys, value),
        async (method, params) => {
          expect((await ask(server, method, params)).error?.code).not.toBe(-32603);
        },
      ),
    );
  });
});

describe("tools", () => {
  test("bad arguments, and a sum that cannot be exact, are tool errors (TOOL-9)", async () => {
    for (const args of [{ a: 1 }, { a: 1, b: 1.5 }, { a: 2 ** 53 - 1, b: 2 }]) {
      expect(
        (await ask(createDemoServer(), "tools/call", { name: "add", arguments: args })).result
          .isError,
      ).toBe(true);
    }
  });

  test.each([
    () => Promise.reject(new Error("password=hunter2")),
    () => structured({ count: "hunter2" }),
    () => text("hunter2"),
    () => undefined,
  ])("a faulty handler leaks nothing, and is logged (WB-7, TOOL-10) %#", async (handler) => {
    const onError = vi.fn();
    const outputSchema = { properties: { count: { type: "integer" } } };
    const server = newServer({ onError }).tool("t", { ...ANY, outputSchema }, handler);
    expect((await ask(server, "tools/call", { name: "t" })).error).toEqual({
      code: -32603,
      message: "Internal error",
    });
    expect(onError).toHaveBeenCalledOnce();
  });

  test("a bad registration fails at once", () => {
    const server = newServer().tool("t", ANY, () => text(""));
    expect(() => server.tool("t", ANY, () => text(""))).toThrow("already registered");
    expect(() => server.tool("two words", ANY, () => text(""))).toThrow("tool name");
    expect(() => server.tool("u", { inputSchema: { type: "array" } }, () => text(""))).toThrow(
      "inputSchema",
    );
    expect(() => server.resource("no-scheme", { name: "r" }, () => "")).toThrow("not a valid URI");
    expect(() => new McpServer({}, { sealingKey: "short" })).toThrow("32 or more");
  });

  test("progress and logs go only to a client that asked, and only forwards (PROG-3, LOG-1)", async () => {
    let kept;
    const server = newServer({ logging: true }).tool("t", ANY, (_args, context) => {
      for (const step of [0, 2, 2, 1, Number.NaN, 3]) context.progress(step);
      context.log("info", "quiet");
      context.log("error", "loud");
      kept = context;
      return text("");
    });
    const heard = async (_meta) => {
      const values = [];
      await ask(
        server,
        "tools/call",
        { name: "t", _meta },
        { onMessage: ({ params }) => values.push(params.progress ?? params.data) },
      );
      kept.progress(99);
      return values;
    };
    expect(await heard({})).toEqual([]);
    expect(await heard({ progressToken: 0, [MetaKey.logLevel]: "warning" })).toEqual([
      0,
      2,
      3,
      "loud",
    ]);
  });
});

describe("resources and completion", () => {
  const server = newServer()
    .resource("file:///logo", { name: "logo" }, () => new Uint8Array([1, 2]))
    .resourceTemplate(
      "memo://box/{name}",
      {
        name: "memo",
        complete: { name: (typed) => Array.from({ length: 150 }, (_, n) => `${typed}${n}`) },
      },
      ({ name }) => (name === "gone" ? undefined : name),
    );

  test.each([
    ["memo://box/caf%C3%A9", { text: "café" }],
    ["file:///logo", { blob: "AQI=" }],
  ])("%s is read, and is private by default", async (uri, content) => {
    expect((await ask(server, "resources/read", { uri })).result).toMatchObject({
      contents: [{ uri, ...content }],
      cacheScope: "private",
    });
  });

  test.each(["memo://box/gone", "memo://box/a/b", "memo://box/%zz"])(
    "%s is not found (RSRC-4)",
    async (uri) => {
      expect((await ask(server, "resources/read", { uri })).error).toMatchObject({
        code: -32602,
        data: { uri },
      });
    },
  );

  test("completion stops at 100 values (CMP-2)", async () => {
    const complete = (name) =>
      ask(server, "completion/complete", {
        ref: { type: "ref/resource", uri: "memo://box/{name}" },
        argument: { name, value: "m" },
      });
    const { completion } = (await complete("name")).result;
    expect([completion.values.length, completion.total, completion.hasMore]).toEqual([
      100,
      150,
      true,
    ]);
    expect((await complete("constructor")).result.completion.values).toEqual([]);
  });
});

describe("subscriptions", () => {
  test("send what was asked for and may be read, under the request's id (SUB-2 to SUB-7)", async () => {
    const server = newServer({ announces: { toolsListChanged: true, resourceUpdates: true } });
    server.resourceTemplate("t://{owner}", { name: "t" }, ({ owner }, { caller }) =>
      owner === caller.id ? "" : undefined,
    );
    const heard = [];
    const notifications = {
      toolsListChanged: true,
      promptsListChanged: true,
      resourceSubscriptions: ["t://a", "t://b"],
    };
    const ended = ask(
      server,
      "subscriptions/listen",
      { notifications },
      { caller: { id: "a" }, onMessage: (m) => heard.push(m) },
    );
    await eventually(() => expect(heard).toHaveLength(1));
    server.resourceUpdated("t://b");
    server.resourceUpdated("t://a");
    server.listChanged("prompts").tool("late", ANY, () => text(""));
    server.endSubscriptions();

    const _meta = { [MetaKey.subscriptionId]: 1 };
    expect((await ended).result).toMatchObject({ resultType: "complete", _meta });
    expect(heard.map(({ method, params }) => [method, params])).toEqual([
      [
        "notifications/subscriptions/acknowledged",
        { notifications: { toolsListChanged: true, resourceSubscriptions: ["t://a"] }, _meta },
      ],
      ["notifications/resources/updated", { uri: "t://a", _meta }],
      ["notifications/tools/list_changed", { _meta }],
    ]);
  });
});
