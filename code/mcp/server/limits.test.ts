import { describe, expect, test } from "vitest";
import { ANY, ask, eventually, newServer, spyOn } from "../../testing/index.suite.ts";
import { text } from "./index.ts";

describe("limits", () => {
  const [a, b] = [{ caller: { id: "a" } }, { caller: { id: "b" } }];

  test("the call rate holds for each caller, and recovers", async () => {
    const server = newServer({ limits: { callsPerSecond: 2 } }).tool("t", ANY, () => text(""));
    const now = spyOn(performance, "now").mockReturnValue(5000);
    const code = async (who) => (await ask(server, "tools/call", { name: "t" }, who)).error?.code;
    expect([await code(a), await code(a), await code(a), await code(b)]).toEqual([
      undefined,
      undefined,
      -31000,
      undefined,
    ]);
    now.mockReturnValue(6000);
    expect(await code(a)).toBeUndefined();
  });

  test.each([
    ["maxRequestsInFlight", "tools/call", { name: "wait" }],
    ["maxOpenStreams", "subscriptions/listen", { notifications: {} }],
  ])(
    "past %s one caller is refused, others are served, and slots come back",
    async (limit, method, params) => {
      const server = newServer({ limits: { [limit]: 1 } });
      server.tool(
        "wait",
        ANY,
        (_args, { signal }) =>
          new Promise((resolve) => signal.addEventListener("abort", () => resolve(text("")))),
      );
      // A refusal comes in the same turn. A request that is still open after that was let in.
      function attempt(who) {
        const leave = new AbortController();
        setImmediate(() => leave.abort());
        return ask(server, method, params, { ...who, signal: leave.signal }).catch(
          () => "was let in",
        );
      }
      const holder = new AbortController();
      ask(server, method, params, { ...a, signal: holder.signal }).catch(() => {});
      expect((await attempt(a)).error.message).toContain("Over the limit of 1");
      expect(await attempt(b)).toBe("was let in");
      holder.abort();
      await eventually(async () => expect(await attempt(a)).toBe("was let in"));
    },
  );
});
