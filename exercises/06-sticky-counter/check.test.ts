import { check, connect, expect, loadCopy } from "mcp-workbook/harness";

const load = () => loadCopy("./server.ts", import.meta.url);
const copies = [await load(), await load()];

/** Starts a count on the first of two replicas that share a store. */
async function startCount() {
  const rows = new Map();
  // Each step lands on a later turn of the event loop, so calls that overlap interleave.
  const later =
    (step) =>
    (...args) =>
      new Promise(setImmediate).then(() => step(...args));
  const store = {
    get: later((countId) => structuredClone(rows.get(countId))),
    set: later((countId, count) => void rows.set(countId, structuredClone(count))),
    increment: later((countId, amount) => {
      const count = rows.get(countId);
      if (!count) throw new Error("The store has no such count");
      count.total += amount;
      return count.total;
    }),
  };
  const replicas = copies.map(({ createServer }) => createServer(store));
  const call = async (replica, name, args, id = "warehouse-north") =>
    (await connect(replicas[replica], { caller: { id } }).callTool(name, args)).result;

  const countId = (await call(0, "start_count", {}))?.structuredContent?.countId;
  expect(rows.has(countId), "start_count has to store a count and return its id").toBe(true);
  const totalOf = (result) => result?.structuredContent?.total;
  return {
    rows,
    countId,
    call,
    add: (replica, quantity) => call(replica, "add_items", { countId, quantity }).then(totalOf),
    read: (replica) => call(replica, "get_total", { countId }).then(totalOf),
  };
}

check("counts correctly on one replica", "META-5", async () => {
  const { add, read } = await startCount();
  expect(await add(0, 4), "The total after adding 4").toBe(4);
  expect(await add(0, 9), "The total after adding 4 and 9").toBe(13);
  expect(await read(0), "The total after adding 4 and 9").toBe(13);
});

check("counts correctly when calls go to two replicas in turn", "WB-19", async () => {
  const { add } = await startCount();
  const added = [];
  let total = 0;
  for (const [turn, quantity] of [3, 10, 1, 25, 7].entries()) {
    added.push(`${quantity} on ${"AB"[turn % 2]}`);
    total += quantity;
    expect(await add(turn % 2, quantity), `After adding ${added.join(", ")}`).toBe(total);
  }
});

check("reports the same total on every replica", "WB-19", async () => {
  const { add, read } = await startCount();
  expect(await read(1), "A new count starts at zero").toBe(0);
  await add(0, 12);
  expect(await read(1), "Replica B was read, A added 12, and B was read again").toBe(12);
  expect(await read(0), "Replica A has added 12").toBe(12);
});

check("loses nothing when calls overlap", "WB-19", async () => {
  const { rows, countId, add } = await startCount();
  const totals = await Promise.all([0, 1, 0, 1].map((replica) => add(replica, 5)));
  expect(rows.get(countId).total, "The stored total, after four calls added 5 at once").toBe(20);
  expect(
    totals.toSorted((a, b) => a - b),
    "Each call has to return the total just after its own addition",
  ).toEqual([5, 10, 15, 20]);
});

check("still refuses another caller's count, and an expired one", "TOOL-15", async () => {
  const { rows, countId, call, add } = await startCount();
  await add(0, 2);
  async function expectRefusals(callerId, reason) {
    const added = await call(0, "add_items", { countId, quantity: 1 }, callerId);
    expect(added?.isError, `${reason}, so add_items needs a tool error`).toBe(true);
    const read = await call(0, "get_total", { countId }, callerId);
    expect(read?.isError, `${reason}, so get_total needs a tool error`).toBe(true);
  }
  await expectRefusals("warehouse-south", "The count is another caller's");
  expect(rows.get(countId).total, "A refused call must not change the total").toBe(2);
  rows.clear();
  await expectRefusals("warehouse-north", "The count is no longer in the store");
});
