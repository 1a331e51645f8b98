import { expect, onTestFinished, test } from "vitest";
import { startEmbeddedProxy } from "../deploy/embedded-proxy.ts";
import { freePort } from "../deploy/processes.ts";
import { inProcess } from "../mcp/client/index.ts";
import { HttpTransport } from "../mcp/node/client.ts";
import { toolError } from "../mcp/server/index.ts";
import { createHelpdesk, FileStore } from "../servers/index.ts";
import { eventually, KEY, listening, scratchFolder, scriptedHttp } from "../testing/index.suite.ts";
import { plain } from "../testing/terminal.suite.ts";
import { Lab } from "./lab.ts";
import { Load } from "./load.ts";
import { callTool, sendAsIs } from "./requests.ts";
import { sessionEndpoint } from "./session-endpoint.ts";

test("a lab marks the replica that served a request, and says when a claim is false", () => {
  const lines = [];
  const lab = new Lab("embedded", (line) => lines.push(plain(line)));
  lab.draw(1, 3, "served");
  lab.draw(-1, 2, "refused");
  lab.observe("It works.", true);
  lab.observe("Nothing is lost.", false);
  expect(lines).toEqual([
    "   · [B] ·   served",
    "   ·  ·   refused",
    "✓ It works.",
    "✗ Not as expected: Nothing is lost.",
  ]);
  expect(lab.observations.map(({ holds }) => holds)).toEqual([true, false]);
});

test.each([
  ["200 ok", true, () => ({ result: { content: [] } })],
  ["200 tool error", false, () => ({ result: toolError("No") })],
  ["400 Bad", false, () => ({ status: 400, error: { code: -32602, message: "Bad" } })],
  ["502 from the proxy", false, (_message, response) => void response.writeHead(502).end("<html>")],
])("a call is summed up as %s", async (summary, ok, answer) => {
  expect(await callTool(await scriptedHttp(answer), "t", {})).toMatchObject({ summary, ok });
});

test("behind a round robin, only the replica that made a session knows it", async () => {
  const replicas = [await listening(sessionEndpoint()), await listening(sessionEndpoint())];
  const proxy = await startEmbeddedProxy(
    await freePort(),
    replicas.map(({ port }) => port),
  );
  onTestFinished(() => proxy.stop());
  const transport = new HttpTransport(`http://127.0.0.1:${proxy.port}/mcp`);
  const opened = await sendAsIs(transport, "initialize", {});
  const headers = { "Mcp-Session-Id": opened.headers["mcp-session-id"] };
  const list = async () => (await sendAsIs(transport, "tools/list", {}, { headers })).summary;
  expect([await list(), await list()]).toEqual(["404 Unknown session", "200 ok"]);
});

test("the audit of a load finds the note that was lost and the one that was doubled", async () => {
  const store = await FileStore.open(scratchFolder());
  onTestFinished(() => store.close());
  const helpdesk = inProcess(createHelpdesk(store, { sealingKey: KEY }));
  const mishaps = [
    async () => ({ message: { result: {} } }),
    (forward) => forward().then(forward),
    async () => ({ status: 503, message: { error: { message: "Away" } } }),
  ];
  function request(message, options) {
    const forward = () => helpdesk.request(message, options);
    const mishap = message.params.name === "add_note" && mishaps.shift();
    return mishap ? mishap(forward) : forward();
  }
  const load = await Load.start({ transport: () => ({ ...helpdesk, request }), servedBy: () => 0 });
  await eventually(() => expect(mishaps).toEqual([]));
  expect(await load.audit()).toMatchObject({ lost: 1, doubled: 1 });
  expect(load.failures).toMatchObject([{ summary: "503 Away" }]);
  expect(await load.rollCall()).toEqual([8, 8]);
});
