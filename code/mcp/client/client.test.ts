import { Script } from "node:vm";
import { describe, expect, test, vi } from "vitest";
import {
  ANY,
  fakeClock,
  listening,
  newServer,
  scriptedHttp,
  spyOn,
} from "../../testing/index.suite.ts";
import { MetaKey } from "../protocol/index.ts";
import { form, text } from "../server/index.ts";
import { HttpTransport, inProcess, keepListening, McpClient } from "./index.ts";

const QUESTION = form("Sure?", { type: "object", properties: {} });
const ASKS = {
  capabilities: { elicitation: {} },
  onInput: () => ({ action: "accept", content: {} }),
};

async function scripted(script, options, transportOptions) {
  const seen = [];
  const transport = await scriptedHttp(
    (message, response) => script(message, seen.push(message), response),
    transportOptions,
  );
  return { client: new McpClient(transport, options), seen };
}

/** A fake clock cannot reach the time limit of node:vm. */
function shortenTimeLimits() {
  const run = Script.prototype.runInContext;
  spyOn(Script.prototype, "runInContext").mockImplementation(function (context, { timeout }) {
    return run.call(this, context, { timeout: timeout / 10 });
  });
}

describe("versions (VER-2)", () => {
  const only =
    (version) =>
    ({ params }) =>
      params._meta[MetaKey.protocolVersion] === version
        ? { result: {} }
        : { status: 400, error: { code: -32022, message: "No", data: { supported: [version] } } };

  test("a shared one is tried under a new id, and kept", async () => {
    const { client, seen } = await scripted(only("2026-07-28"), {
      versions: ["2099-01-01", "2026-07-28"],
    });
    await client.request("x");
    await client.request("x");
    expect(seen.map(({ id }) => id)).toEqual([1, 2, 3]);
  });

  test("with none shared, the error names both sides", async () => {
    const { client } = await scripted(only("2099-01-01"));
    await expect(client.discover()).rejects.toThrow(/2099-01-01.*2026-07-28/);
  });
});

describe("lists", () => {
  test("an empty cursor is followed (PAGE-2)", async () => {
    const { client } = await scripted(({ params }) => ({
      result:
        params.cursor === ""
          ? { prompts: [{ name: "b" }] }
          : { prompts: [{ name: "a" }], nextCursor: "" },
    }));
    expect(await client.listPrompts()).toEqual([{ name: "a" }, { name: "b" }]);
  });

  test.each([
    ["repeats its cursor", () => "again", "", "the same cursor twice", 2],
    ["has no last page", (page) => `${page}`, "", "over 1000 pages", 1000],
    ["has large pages", (page) => `${page}`, "x".repeat(8_000_000), "over 67108864 characters", 9],
  ])("a list that %s is given up (WB-8)", async (_name, cursorFor, name, message, pages) => {
    let asked = 0;
    const { client } = await scripted(() => ({
      result: { prompts: [{ name }], nextCursor: cursorFor(asked++) },
    }));
    await expect(client.listPrompts()).rejects.toThrow(message);
    expect(asked).toBe(pages);
  });

  test("a refused cursor starts the list again (PAGE-4)", async () => {
    const answers = [
      { result: { prompts: [{ name: "old" }], nextCursor: "c", ttlMs: 60_000 } },
      { error: { code: -32602, message: "Bad cursor" } },
      { result: { prompts: [{ name: "new" }] } },
    ];
    expect(await (await scripted(() => answers.shift())).client.listPrompts()).toEqual([
      { name: "new" },
    ]);
  });
});

describe("the cache", () => {
  test.each([
    [{ ttlMs: 60_000, cacheScope: "public" }, 2],
    [{ ttlMs: 60_000, cacheScope: "private" }, 3],
    [{ ttlMs: 60_000 }, 3],
    [{ ttlMs: -1, cacheScope: "public" }, 4],
    [{}, 4],
  ])("with %j, four reads take %i requests (CACHE-2, CACHE-6)", async (hints, requests) => {
    let token = "first";
    const { client, seen } = await scripted(
      () => ({ result: { contents: [1], ...hints } }),
      {},
      { token: () => token },
    );
    (await client.readResource("r://a")).contents.pop();
    expect((await client.readResource("r://a")).contents).toEqual([1]);
    await client.readResource("r://b");
    token = "second";
    await client.readResource("r://a");
    expect(seen).toHaveLength(requests);
  });

  test("an entry goes stale, and an answer that needed input is never kept (CACHE-3, CACHE-4)", async () => {
    const { client, seen } = await scripted(
      ({ params }) =>
        params.uri === "r://asks" && !params.inputResponses
          ? { result: { resultType: "input_required", inputRequests: { q: QUESTION } } }
          : { result: { ttlMs: params.uri === "r://asks" ? 60_000 : 1 } },
      ASKS,
    );
    fakeClock();
    for (const uri of ["r://asks", "r://asks", "r://brief", "r://brief"]) {
      await client.readResource(uri);
      vi.advanceTimersByTime(5);
    }
    expect(seen).toHaveLength(6);
  });

  test("a change notification ends freshness", async () => {
    const server = newServer({ announces: { toolsListChanged: true } }).tool("a", ANY, () =>
      text(""),
    );
    const client = new McpClient(inProcess(server));
    await new Promise((onAcknowledged) =>
      client.listen({ toolsListChanged: true }, { onAcknowledged }),
    );
    await client.listTools();
    server.tool("b", ANY, () => text(""));
    expect(await client.listTools()).toHaveLength(2);
  });
});

describe("tool calls", () => {
  test("every round carries Mcp-Param headers, learned after a refusal (XH-4, XH-6)", async () => {
    const inputSchema = {
      type: "object",
      properties: { region: { type: "string", "x-mcp-header": "Region" } },
    };
    const server = newServer().tool("t", { inputSchema }, (_args, context) =>
      context.answerTo("q", QUESTION) ? text("done") : context.ask({ q: QUESTION }),
    );
    const sent = [];
    const onWire = ({ direction, head }) =>
      direction === "sent" &&
      sent.push([head.headers["Mcp-Method"], head.headers["Mcp-Param-Region"]]);
    const client = new McpClient(
      new HttpTransport((await listening(server)).url, { onWire }),
      ASKS,
    );
    expect((await client.callTool("t", { region: "eu" })).content[0].text).toBe("done");
    expect(sent).toEqual([
      ["tools/call", undefined],
      ["tools/list", undefined],
      ["tools/call", "eu"],
      ["tools/call", "eu"],
    ]);
  });

  test("a tool with a bad mark is left out (XH-3)", async () => {
    const bad = {
      name: "bad",
      inputSchema: { properties: { a: { type: "number", "x-mcp-header": "A" } } },
    };
    const onWarning = vi.fn();
    const { client } = await scripted(
      () => ({ result: { tools: [bad, { name: "good", ...ANY }] } }),
      { onWarning },
    );
    expect((await client.listTools()).map(({ name }) => name)).toEqual(["good"]);
    expect(onWarning.mock.calls[0][0]).toContain('"bad"');
  });

  test.each([
    [{ type: "integer" }, "must be integer"],
    [{ pattern: "^(a+)+$" }, "must match pattern"],
    [{ pattern: "^(?=a)(a+)+$" }, "timed out"],
    [{ $ref: "https://schemas.example/a" }, "cannot be used"],
  ])(
    "a result is held to the output schema %j (TOOL-5, TOOL-10)",
    async (outputSchema, message) => {
      const { client } = await scripted(() => ({
        result: {
          tools: [{ name: "t", ...ANY, outputSchema }],
          structuredContent: `${"a".repeat(50)}!`,
        },
      }));
      await client.listTools();
      if (message === "timed out") shortenTimeLimits();
      await expect(client.callTool("t")).rejects.toThrow(message);
    },
  );

  test.each([
    [{ resultType: "task" }, "invalid"],
    [{ resultType: "input_required" }, "invalid"],
    [{ resultType: "input_required", inputRequests: { q: { method: "roots/list" } } }, "invalid"],
    [{ resultType: "input_required", inputRequests: { q: QUESTION } }, "limit"],
  ])("%j is refused as %s (RES-2)", async (result, kind) => {
    await expect(
      (await scripted(() => ({ result }), ASKS)).client.callTool("t"),
    ).rejects.toMatchObject({ kind });
  });

  test("a broken read is sent again, and a broken call is not (HTTP-10)", async () => {
    const { client, seen } = await scripted((_message, count, response) =>
      count === 2 ? { result: {} } : void response.destroy(),
    );
    await client.readResource("r://a");
    await expect(client.callTool("t")).rejects.toMatchObject({ kind: "dropped" });
    expect(seen.map(({ id }) => id)).toEqual([1, 2, 3]);
  });
});

describe("time and limits (CAN-6)", () => {
  function ticking(options) {
    const cancelled = vi.fn();
    const server = newServer().tool(
      "t",
      ANY,
      ({ ticks }, context) =>
        new Promise((resolve) => {
          let count = 0;
          setInterval(
            () => (++count > ticks ? resolve(text("done")) : context.progress(count)),
            60,
          );
          context.signal.addEventListener("abort", cancelled);
        }),
    );
    return {
      client: new McpClient(inProcess(server), { timeoutMs: 100, maxTimeoutMs: 500, ...options }),
      cancelled,
    };
  }

  test.each([
    [5, undefined, "No answer to tools/call in 100 ms"],
    [5, () => {}, "done"],
    [50, () => {}, "No answer to tools/call in 500 ms"],
  ])("case %#: progress extends a timeout, up to the cap", async (ticks, onProgress, outcome) => {
    fakeClock();
    const { client, cancelled } = ticking();
    const call = client.callTool("t", { ticks }, { onProgress }).then(
      ({ content }) => content[0].text,
      ({ message }) => message,
    );
    await vi.advanceTimersByTimeAsync(1000);
    expect([await call, cancelled.mock.calls.length]).toEqual([
      outcome,
      outcome === "done" ? 0 : 1,
    ]);
  });

  test("open requests are capped", async () => {
    const client = new McpClient(inProcess(newServer()), { maxInFlight: 1 });
    client.listen({});
    await expect(client.discover()).rejects.toMatchObject({ kind: "limit" });
  });
});

test("keepListening tells a clean end from a drop, backs off, and stops at a refusal (SUB-7)", async () => {
  fakeClock();
  const times = [];
  const { client } = await scripted((_message, count, response) => {
    times.push(performance.now());
    if (count === 2) return void response.destroy();
    return count < 5 ? { result: {} } : { status: 404, error: { code: -32601, message: "No" } };
  });
  const ends = [];
  const options = {
    signal: new AbortController().signal,
    minDelayMs: 100,
    onEnd(error) {
      ends.push(error?.kind ?? "clean");
      // The pause starts when this returns, so it is skipped in the next turn.
      setImmediate(() => vi.advanceTimersToNextTimer());
    },
  };
  await expect(keepListening(client, {}, options)).rejects.toMatchObject({ code: -32601 });
  expect(ends).toEqual(["clean", "dropped", "clean", "clean"]);
  for (const [index, longest] of [100, 200, 400, 800].entries()) {
    expect(times[index + 1] - times[index]).toBeGreaterThanOrEqual(longest / 2);
    expect(times[index + 1] - times[index]).toBeLessThanOrEqual(longest);
  }
});
