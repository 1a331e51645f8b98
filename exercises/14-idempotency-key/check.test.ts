import { setImmediate as nextTurn } from "node:timers/promises";
import { check, connect, expect, loadCopy, modernMeta } from "mcp-workbook/harness";

const copies = [
  await loadCopy("./server.ts", import.meta.url),
  await loadCopy("./server.ts", import.meta.url),
  await loadCopy("./server.ts", import.meta.url),
];
const REFUND = { orderId: "order-1042", cents: 2500, idempotencyKey: "damaged-lamp" };

/** Like a database, it answers a little later and shares no objects with its callers. */
function createStore() {
  const rows = new Map();
  const later =
    (action) =>
    async (...args) => {
      const copied = structuredClone(args);
      await nextTurn();
      return structuredClone(action(...copied));
    };
  return {
    get: later((key) => rows.get(key)),
    put: later((key, attempt) => void rows.set(key, attempt)),
    putIfAbsent: later((key, attempt) => rows.get(key) ?? void rows.set(key, attempt)),
    delete: later((key) => void rows.delete(key)),
  };
}

/** Replicas that take requests in turn. The bank gives `statuses` in order, and then pays. */
function deploy(...statuses) {
  const bank = {
    calls: [],
    async refund(orderId, cents) {
      const refundId = `refund-${bank.calls.push([orderId, cents])}`;
      const { meanwhile } = bank;
      bank.meanwhile = undefined;
      await meanwhile?.();
      const status = statuses.shift() ?? "paid";
      return status === "paid" ? { status, refundId } : { status };
    },
  };
  const store = createStore();
  const replicas = copies.map(({ createServer }) => createServer(store, bank));
  const handled = [];
  let turn = 0;
  async function refund(args, { callerId = "support-agent", signal } = {}) {
    const replica = replicas[turn++ % replicas.length];
    const watched = {
      handle(request, exchange) {
        handled.push(replica.handle(request, exchange));
        return handled.at(-1);
      },
    };
    const wire = connect(watched, { caller: { id: callerId } });
    const request = { name: "issue_refund", arguments: args };
    // Each request gets an id of its own, as a retry does.
    const { message } = await wire.transport.request(
      {
        jsonrpc: "2.0",
        id: turn,
        method: "tools/call",
        params: { ...request, _meta: modernMeta() },
      },
      { signal },
    );
    return message.result;
  }
  return { bank, refund, idle: () => Promise.all(handled) };
}

/** Names a result as the task does. */
function answer(result) {
  const refusal = ["DECLINED", "KEY_REUSED", "UNSETTLED"].find(
    (name) => result?.isError && result.content[0]?.text === copies[0][name].content[0].text,
  );
  return refusal ?? result?.structuredContent?.refundId ?? "something else";
}

check("pays each new key, even for equal arguments", "WB-12", async () => {
  const { bank, refund } = deploy();
  expect(answer(await refund(REFUND)), "Return the bank's refundId").toBe("refund-1");
  const second = await refund({ ...REFUND, idempotencyKey: "second-lamp" });
  expect(answer(second), "A new key is a new refund").toBe("refund-2");
  await refund({ orderId: "order-77", cents: 1, idempotencyKey: "postage" });
  expect(bank.calls, "Give the bank the order and the amount").toEqual([
    ["order-1042", 2500],
    ["order-1042", 2500],
    ["order-77", 1],
  ]);
});

check("answers a retry on another replica with the first result", "WB-12", async () => {
  const { bank, refund } = deploy();
  await refund(REFUND);
  const { orderId, cents, idempotencyKey } = REFUND;
  for (const args of [REFUND, { idempotencyKey, cents, orderId }, REFUND]) {
    expect(answer(await refund(args)), "A retry gets the saved refundId").toBe("refund-1");
  }
  expect(bank.calls.length, "Call the bank once for each key").toBe(1);
});

check("pays once when three replicas get the call together", "WB-12", async () => {
  const { bank, refund } = deploy();
  const results = await Promise.all([refund(REFUND), refund(REFUND), refund(REFUND)]);
  expect(bank.calls.length, "Claim the key in one atomic step, before you pay").toBe(1);
  expect(results.map(answer), "The call that won gets the refundId").toContain("refund-1");
});

check("says UNSETTLED while the first call is running", "WB-12", async () => {
  const { bank, refund } = deploy();
  let during = [];
  bank.meanwhile = async () => {
    during = [await refund(REFUND), await refund({ ...REFUND, cents: 99 })];
  };
  const first = await refund(REFUND);
  expect(during.map(answer), "A retry, then other arguments, while the bank works").toEqual([
    "UNSETTLED",
    "KEY_REUSED",
  ]);
  expect(answer(first), "The first call still succeeds").toBe("refund-1");
  expect(answer(await refund(REFUND)), "A later retry gets the result").toBe("refund-1");
});

check("refuses a key that comes back with other arguments", "WB-12", async () => {
  const { bank, refund } = deploy();
  await refund(REFUND);
  for (const change of [
    { cents: 2501 },
    { orderId: "order-1043" },
    { orderId: "order-104", cents: 22500 },
  ]) {
    const result = await refund({ ...REFUND, ...change });
    expect(answer(result), "This key was used for order-1042, 2500 cents").toBe("KEY_REUSED");
  }
  expect(answer(await refund(REFUND)), "A refusal keeps the saved result").toBe("refund-1");
  expect(bank.calls.length, "Do not call the bank for a key that is taken").toBe(1);
});

check("keeps each caller's keys apart", "WB-12", async () => {
  const { refund } = deploy();
  const pairs = [
    ["tenant-a", "lamp"],
    ["tenant-b", "lamp"],
    ...["", ":", "/", "|", "-", " "].flatMap((joint) => [
      [`tenant${joint}eu`, "lamp"],
      ["tenant", `eu${joint}lamp`],
    ]),
  ];
  for (const [index, [callerId, idempotencyKey]] of pairs.entries()) {
    const result = await refund({ ...REFUND, idempotencyKey }, { callerId });
    const why = `The caller "${callerId}" has not used the key "${idempotencyKey}" before`;
    expect(answer(result), why).toBe(`refund-${index + 1}`);
  }
});

check("frees the key when the bank declines", "WB-12", async () => {
  const { refund } = deploy("declined");
  expect(answer(await refund(REFUND)), "The bank declined").toBe("DECLINED");
  expect(answer(await refund(REFUND)), "Nothing was paid, so a retry may pay").toBe("refund-2");
});

check("keeps the key when the outcome is unknown", "WB-12", async () => {
  const { bank, refund } = deploy("unknown");
  expect(answer(await refund(REFUND)), "The bank did not answer").toBe("UNSETTLED");
  expect(answer(await refund(REFUND)), "The first call may have paid").toBe("UNSETTLED");
  const other = await refund({ ...REFUND, cents: 99 });
  expect(answer(other), "The key still belongs to its first arguments").toBe("KEY_REUSED");
  expect(bank.calls.length, "Do not call the bank again").toBe(1);
});

check("remembers a refund whose client hung up", "WB-12", async () => {
  const { bank, refund, idle } = deploy();
  const hangUp = new AbortController();
  bank.meanwhile = () => hangUp.abort();
  await refund(REFUND, { signal: hangUp.signal }).catch(() => {});
  await idle();
  const retry = await refund(REFUND);
  expect(answer(retry), "Save the result even if the call was cancelled").toBe("refund-1");
});
