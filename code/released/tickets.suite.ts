import { expect, onTestFinished, test, vi } from "vitest";
import { inProcess, McpClient } from "../mcp/client/index.ts";
import { withLegacy } from "../mcp/legacy/index.ts";
import { createHelpdesk } from "../servers/helpdesk/helpdesk.ts";
import { ask, listening, post } from "../testing/index.suite.ts";

/** `seen` is what release 0.1 answered about the tickets in the store that `open` gives. */
export function releasedTicketsSuite(open, seen) {
  async function helpdesk() {
    const store = await open();
    onTestFinished(() => store.close());
    // What a client holds expires, so the clock goes back to when it was issued.
    vi.setSystemTime(seen.at);
    onTestFinished(() => vi.useRealTimers());
    const server = createHelpdesk(store, { sealingKey: await store.sealingKey() });
    const client = new McpClient(inProcess(server));
    const read = async ({ ticketId }) =>
      (await client.callTool("get_ticket", { ticketId })).structuredContent;
    return { store, server, client, read };
  }

  test("tickets of release 0.1 are read whole, and take new notes at their end", async () => {
    const { store, client, read } = await helpdesk();
    const ids = seen.tickets.map(({ ticketId }) => ticketId);
    expect((await store.ids("anonymous")).sort()).toEqual(ids.toSorted());
    expect(await read(seen.deleted)).toBeUndefined();
    for (const ticket of seen.tickets) {
      expect(await read(ticket)).toEqual(ticket);
      await client.callTool("add_note", { ticketId: ticket.ticketId, note: "New" });
      expect((await read(ticket)).notes).toEqual([...ticket.notes, "New"]);
    }
  });

  test("a list and a deletion that release 0.1 began go on, with the stored key", async () => {
    const { server, read } = await helpdesk();
    const { result } = await ask(server, "resources/list", { cursor: seen.cursor });
    expect(result.resources).toMatchObject(seen.secondPage);

    const inputResponses = { confirm: { action: "accept", content: { confirm: true } } };
    const capabilities = { elicitation: {} };
    await ask(server, "tools/call", { ...seen.deletion, inputResponses }, { capabilities });
    expect(await Promise.all(seen.tickets.map(read))).toEqual([seen.tickets[0], undefined]);
  });

  test("a legacy client goes on with the session that release 0.1 gave it", async () => {
    const { server, store } = await helpdesk();
    const { url } = await listening(withLegacy(server, { sealingKey: await store.sealingKey() }));
    const [ticket] = seen.tickets;
    const params = { name: "get_ticket", arguments: { ticketId: ticket.ticketId } };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 2, method: "tools/call", params });
    const headers = { "Mcp-Session-Id": seen.session, "MCP-Protocol-Version": "2025-11-25" };
    expect((await post(url, body, headers)).result.structuredContent).toEqual(ticket);
  });
}
