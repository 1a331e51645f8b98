import { check, expect, record } from "mcp-workbook/harness";
import { Listeners } from "./listeners.ts";

const TOOLS = { toolsListChanged: true };
const CLOSED = "(stream closed)";
const tag = (id) => ({ "io.modelcontextprotocol/subscriptionId": id });
const notice = (method, id, params = {}) => ({
  jsonrpc: "2.0",
  method: `notifications/${method}`,
  params: { ...params, _meta: tag(id) },
});
const toolsChanged = (id) => notice("tools/list_changed", id);
const updated = (id, uri) => notice("resources/updated", id, { uri });

/** One client's listen request. Its caller may read anything but the payroll. */
function listen(listeners, id, wanted) {
  const events = [];
  const cancel = listeners.open(
    { id, wanted: structuredClone(wanted), canRead: (uri) => !uri.startsWith("payroll:") },
    {
      send: (message) => events.push(JSON.parse(JSON.stringify(message))),
      close: () => events.push(CLOSED),
    },
  );
  function shown(part) {
    record({ id, method: "subscriptions/listen", params: { notifications: wanted } }, part);
    return part;
  }
  return { cancel, all: () => shown(events), afterAcknowledgement: () => shown(events.slice(1)) };
}

check("acknowledges at once, under the request's id", "SUB-3", () => {
  for (const id of [7, 0, "watch-tools"]) {
    expect(listen(new Listeners(), id, TOOLS).all(), "Send one tagged acknowledgement").toEqual([
      notice("subscriptions/acknowledged", id, { notifications: TOOLS }),
    ]);
  }
});

check("acknowledges only what it will honour", "SUB-2", () => {
  for (const [wanted, honoured] of [
    [{}, {}],
    [{ toolsListChanged: false }, {}],
    [{ ...TOOLS, promptsListChanged: true, resourcesListChanged: true }, TOOLS],
    [
      { resourceSubscriptions: ["ticket://1", "payroll://march", "ticket://2"] },
      { resourceSubscriptions: ["ticket://1", "ticket://2"] },
    ],
  ]) {
    const [first] = listen(new Listeners(), 1, wanted).all();
    const why = "List only what was asked for, is offered, and may be read";
    expect(first?.params?.notifications, why).toEqual(honoured);
  }
});

check("sends each change only to those who asked for it", "SUB-4", () => {
  const listeners = new Listeners();
  const tools = listen(listeners, 1, TOOLS);
  const tickets = listen(listeners, "tickets", {
    resourceSubscriptions: ["ticket://1", "ticket://2", "ticket://1"],
  });
  const nothing = listen(listeners, 3, { toolsListChanged: false });
  listeners.toolsChanged();
  for (const uri of ["ticket://2", "ticket://12", "ticket://1"]) listeners.resourceUpdated(uri);
  listeners.toolsChanged();

  expect(tools.afterAcknowledgement(), "The tool list changed twice").toEqual([
    toolsChanged(1),
    toolsChanged(1),
  ]);
  expect(tickets.afterAcknowledgement(), "Tickets 2, 12 and 1 were each updated once").toEqual([
    updated("tickets", "ticket://2"),
    updated("tickets", "ticket://1"),
  ]);
  expect(nothing.afterAcknowledgement(), "This client asked for nothing").toEqual([]);
});

check("says nothing of a resource that the caller may not read", "SUB-2", () => {
  const listeners = new Listeners();
  const client = listen(listeners, 1, { resourceSubscriptions: ["payroll://march"] });
  listeners.resourceUpdated("payroll://march");
  expect(client.afterAcknowledgement(), "Match changes against what you honoured").toEqual([]);
});

check("keeps apart two clients that use the same id", "SUB-3", () => {
  const listeners = new Listeners();
  const [first, second] = [listen(listeners, 1, TOOLS), listen(listeners, 1, TOOLS)];
  listeners.toolsChanged();
  second.cancel();
  listeners.toolsChanged();
  const why = "Another client with id 1 came and went, and this one has to hear both changes";
  expect(first.afterAcknowledgement(), why).toEqual([toolsChanged(1), toolsChanged(1)]);
});

check("leaves a cancelled stream alone", "CAN-3", () => {
  const listeners = new Listeners();
  const client = listen(listeners, 4, { ...TOOLS, resourceSubscriptions: ["ticket://1"] });
  expect(client.cancel, "open returns the function that cancels").toBeTypeOf("function");
  client.cancel();
  listeners.toolsChanged();
  listeners.resourceUpdated("ticket://1");
  listeners.endAll();
  expect(client.afterAcknowledgement(), "Forget a subscription when it is cancelled").toEqual([]);
});

check("ends each subscription with a result, and then closes", "SUB-7", () => {
  const listeners = new Listeners();
  const clients = [5, "quiet"].map((id) => [id, listen(listeners, id, id === 5 ? TOOLS : {})]);
  listeners.endAll();
  listeners.toolsChanged();
  listeners.endAll();
  for (const [id, client] of clients) {
    expect(client.afterAcknowledgement(), "Answer, close, and send nothing more").toMatchObject([
      { jsonrpc: "2.0", id, result: { resultType: "complete", _meta: tag(id) } },
      CLOSED,
    ]);
  }
});
