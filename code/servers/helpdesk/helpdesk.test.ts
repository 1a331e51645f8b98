import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { inProcess, McpClient } from "../../mcp/client/index.ts";
import { KEY, scratchFolder } from "../../testing/index.suite.ts";
import { createHelpdesk, FileStore } from "../index.ts";
import { storeSuite } from "./store.suite.ts";
import { ownerKey } from "./store.ts";

describe("FileStore", () => {
  storeSuite(() => {
    const folder = scratchFolder();
    return { open: () => FileStore.open(folder), flags: ["--data", folder] };
  });

  test.skipIf(process.platform === "win32")(
    "keeps the sealing key for its owner only",
    async () => {
      const folder = scratchFolder();
      await (await FileStore.open(folder)).sealingKey();
      expect(statSync(join(folder, "sealing-key")).mode & 0o777).toBe(0o600);
    },
  );

  test("opens format 1 as it was released, and refuses a later one", async () => {
    const ticketId = "0b0e7c3e-6a0f-4c58-9d0e-2f7f4c1a9b11";
    const ticket = `tickets/${ownerKey("anonymous")}/${ticketId}`;
    const folder = scratchFolder({
      "format.json": '{"version":1}',
      [`${ticket}/ticket.json`]: '{"title":"Wi-Fi"}',
      [`${ticket}/note-1798896000000-00000000000000000001-a.json`]: '"Still down"',
    });
    expect(await (await FileStore.open(folder)).get("anonymous", ticketId)).toEqual({
      ticketId,
      title: "Wi-Fi",
      notes: ["Still down"],
    });
    await expect(FileStore.open(scratchFolder({ "format.json": '{"version":2}' }))).rejects.toThrow(
      "newer",
    );
  });
});

async function helpdesk(answer) {
  const store = await FileStore.open(scratchFolder());
  onTestFinished(() => store.close());
  const client = new McpClient(inProcess(createHelpdesk(store, { sealingKey: KEY })), {
    capabilities: { elicitation: {} },
    onInput: () => answer,
  });
  return {
    client,
    ticket: (await client.callTool("open_ticket", { title: "Wi-Fi" })).structuredContent,
  };
}

test.each([
  [{ action: "accept", content: { confirm: true } }, true],
  [{ action: "accept", content: { confirm: false } }, undefined],
  [{ action: "decline", content: { confirm: true } }, undefined],
  [{ action: "cancel" }, undefined],
])("after the answer %j, the ticket is gone: %s (WB-3)", async (answer, gone) => {
  const { client, ticket } = await helpdesk(answer);
  await client.callTool("delete_ticket", ticket);
  expect((await client.callTool("get_ticket", ticket)).isError).toBe(gone);
});

test("export reports progress, and can be continued", async () => {
  const { client, ticket } = await helpdesk();
  const onProgress = vi.fn();
  const [all, rest] = await Promise.all([
    client.callTool("export_tickets", {}, { onProgress }),
    client.callTool("export_tickets", { after: ticket.ticketId }),
  ]);
  expect([all.structuredContent, rest.structuredContent]).toEqual([
    { tickets: [{ ...ticket, title: "Wi-Fi", notes: [] }] },
    { tickets: [] },
  ]);
  expect(onProgress).toHaveBeenCalledTimes(10);
});
