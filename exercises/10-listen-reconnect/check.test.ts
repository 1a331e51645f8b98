import { ClientError, ServerError } from "mcp-workbook/client";
import { check, expect, record } from "mcp-workbook/harness";
import { watch } from "./watch.ts";

const FILTER = { resourceSubscriptions: ["ticket://7"] };
const UPDATE = {
  jsonrpc: "2.0",
  method: "notifications/resources/updated",
  params: { uri: "ticket://7" },
};
const closed = {};
const dropped = { error: new ClientError("dropped", "The reply ended before the response") };
const down = { error: new ClientError("unreachable", "Cannot reach it"), acknowledges: false };
const busy = {
  error: new ServerError({ code: -32603, message: "Try again later" }, { status: 503 }),
  acknowledges: false,
};

/**
 * Plays one scripted stream for each call of listen, on a clock that takes no real time. The
 * signal aborts during the call after the last, or during the first sleep with `abortInSleep`.
 */
async function run(streams, { randoms = [], abortInSleep = false } = {}) {
  const controller = new AbortController();
  const { signal } = controller;
  const [events, waits, endings] = [[], [], []];
  let [time, calls] = [1_000_000, 0];
  const log = (event) => {
    events.push(event);
    record(`watch(client, ${JSON.stringify(FILTER)}, options)`, events.join(", "));
  };
  // A wrong call never settles, so that a loop which catches everything cannot spin.
  let fail: (error: Error) => void;
  const misuse = new Promise((_resolve, reject) => {
    fail = reject;
  });
  const refuse = (why) => new Promise(() => fail(new Error(why)));

  async function listen(filter, options = {}) {
    log("listen");
    if (signal.aborted) return refuse("Do not listen again after the signal has aborted");
    if (!options.signal) return refuse("Pass the signal to listen, so that it can be cancelled");
    if (JSON.stringify(filter) !== JSON.stringify(FILTER)) return refuse("Pass the filter on");
    const stream = streams[calls++];
    await Promise.resolve();
    if (!stream) {
      controller.abort(new Error("The dashboard aborted the signal"));
      throw signal.reason;
    }
    const { acknowledges = true, updates = 0, lastsMs = 0, error } = stream;
    if (acknowledges) {
      log("acknowledged");
      options.onAcknowledged?.(FILTER);
    }
    for (let sent = 0; sent < updates; sent++) {
      log("updated");
      options.onNotification?.(UPDATE);
    }
    time += lastsMs;
    if (error) throw error;
  }

  const clock = {
    now: () => time,
    random: () => randoms[waits.length] ?? 0,
    async sleep(ms, given) {
      log(`sleep ${ms}`);
      if (!given) return refuse("Pass the signal to sleep, so that the wait can be cut short");
      // A turn of the event loop, so that a sleep which is not awaited goes uncounted.
      await new Promise(setImmediate);
      waits.push(ms);
      time += ms;
      if (abortInSleep) controller.abort();
    },
  };
  const onEnd = (ending) => {
    endings.push(ending);
    log(ending);
  };
  const finished = watch({ listen }, FILTER, {
    signal,
    clock,
    onEnd,
    refresh: () => log("refresh"),
  });
  const thrown = await Promise.race([misuse, finished.catch((error) => error)]);
  return { events, waits, endings, thrown, calls };
}

async function runToAbort(streams, options = {}) {
  const outcome = await run(streams, options);
  const why = "Go on after a temporary error, and return quietly when the signal aborts";
  expect(outcome.thrown, why).toBeUndefined();
  return outcome;
}

check("listens again after a clean end and after a drop", "SUB-7", async () => {
  const { endings, calls } = await runToAbort([closed, dropped, busy, closed]);
  expect(calls, "Four streams ended, so there has to be a fifth listen").toBe(5);
  expect(endings, "Report each ending, but not the abort").toEqual([
    "closed",
    "dropped",
    "dropped",
    "closed",
  ]);
});

check("refreshes on each acknowledgement and each notification", "WB-17", async () => {
  const { events } = await runToAbort([{ ...dropped, updates: 2 }, down, closed]);
  const order = events.filter((event) => /acknowledged|updated|refresh/.test(event)).join(", ");
  expect(order, "Refresh straight after each of these, and at no other time").toBe(
    "acknowledged, refresh, updated, refresh, updated, refresh, acknowledged, refresh",
  );
});

check("doubles the delay up to the limit, however a stream ends", "WB-17", async () => {
  const { waits } = await runToAbort([down, dropped, closed, closed, dropped, down, down, down]);
  expect(waits, "random() gives 0 here, so each sleep is half of the delay").toEqual([
    250, 500, 1000, 2000, 4000, 5000, 5000, 5000,
  ]);
});

check("spreads the waits with jitter", "WB-17", async () => {
  const { waits } = await runToAbort([down, down, down], { randoms: [0.5, 0.75, 0.25] });
  expect(waits, "random() gives 0.5, 0.75 and 0.25 for the delays 500, 1000 and 2000").toEqual([
    375, 875, 1250,
  ]);
});

check("starts the delay afresh only after a stream that lasted", "WB-17", async () => {
  const { waits } = await runToAbort([
    down,
    { ...dropped, lastsMs: 29_999 },
    { ...dropped, lastsMs: 30_000 },
    dropped,
    { ...closed, lastsMs: 3_600_000 },
  ]);
  const why = "These lasted 0, 29999, 30000, 0 and 3600000 ms, and random() gives 0";
  expect(waits, why).toEqual([250, 500, 250, 500, 250]);
});

check("gives up on an error that will not go away", "WB-17", async () => {
  const error = new ServerError({ code: -32602, message: "notifications must be an object" });
  const { thrown, endings } = await run([dropped, { error, acknowledges: false }]);
  expect(thrown, "Throw an error that is not temporary").toBe(error);
  expect(endings, "A refusal is not a drop").toEqual(["dropped"]);
});

check("stops when the signal aborts during a wait", "WB-17", async () => {
  const { calls, endings } = await runToAbort([dropped, closed], { abortInSleep: true });
  expect({ calls, endings }, "Stop after the first stream").toEqual({
    calls: 1,
    endings: ["dropped"],
  });
});
