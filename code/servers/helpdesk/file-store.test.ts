import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../deploy/processes.ts";
import { inProcess, McpClient } from "../../mcp/client/index.ts";
import {
  eventually,
  KEY,
  loggedErrors,
  scratchFolder,
  spyOnFiles,
} from "../../testing/index.suite.ts";
import { createHelpdesk, FileStore } from "../index.ts";
import { ownerKey } from "./store.ts";
import { describeExportTasks } from "./tasks.suite.ts";

const ticketId = "0b0e7c3e-6a0f-4c58-9d0e-2f7f4c1a9b11";
const TICKET = `tickets/${ownerKey("anonymous")}/${ticketId}`;

async function helpdeskIn(folder) {
  const store = await FileStore.open(folder);
  onTestFinished(() => store.close());
  const client = new McpClient(inProcess(createHelpdesk(store, { sealingKey: KEY })));
  return { store, call: async (...args) => (await client.callTool(...args)).structuredContent };
}

test.skipIf(!findProgram("git")).each([".mcp-workbook/data", "."])(
  "git sees nothing of the data in %s, and still sees the user's files",
  async (data) => {
    const root = scratchFolder({ ".gitignore": "*.log", "mine.txt": "", "old.log": "" });
    const { store, call } = await helpdeskIn(join(root, data));
    await store.sealingKey();
    await call("open_ticket", { title: "Private" });
    const git = (...args) => String(execFileSync("git", args, { cwd: root, stdio: "pipe" }));
    git("init");
    git("add", "-A");
    expect(git("ls-files")).toBe(".gitignore\nmine.txt\n");
  },
);

test("a damaged file is named, and the rest is served", async () => {
  const logged = loggedErrors();
  const folder = scratchFolder({
    "format.json": "",
    [`${TICKET}/ticket.json`]: '{"title":"Wi-Fi"}',
    [`${TICKET}/note-1.json`]: "",
    [`${TICKET}/note-2.json`]: '"Kept"',
  });
  const { call } = await helpdeskIn(folder);
  expect((await call("export_tickets")).tickets).toEqual([
    { ticketId, title: "Wi-Fi", notes: ["Kept"], damaged: ["note-1.json"] },
  ]);
  expect(logged).toEqual([
    expect.stringContaining(join(folder, "format.json")),
    expect.stringContaining(join(folder, TICKET, "note-1.json")),
  ]);
});

test("a ticket that was stored without a limit is read whole, in pages", async () => {
  const notes = Array.from({ length: 170 }, (_, n) => `${n + 100}`.padEnd(100_000, "x"));
  const stored = notes.map((note) => [`${TICKET}/note-${note.slice(0, 3)}.json`, `"${note}"`]);
  const { call } = await helpdeskIn(
    scratchFolder({ [`${TICKET}/ticket.json`]: '{"title":"Long"}', ...Object.fromEntries(stored) }),
  );
  const first = await call("get_ticket", { ticketId });
  const second = await call("get_ticket", { ticketId, fromNote: first.nextNote });
  expect(second.nextNote).toBeUndefined();
  expect([...first.notes, ...second.notes].join() === notes.join()).toBe(true);
});

test("a full disk is logged, makes the store unready, and changes nothing", async () => {
  const logged = loggedErrors();
  const { store, call } = await helpdeskIn(scratchFolder());
  const ticket = await call("open_ticket", { title: "Wi-Fi" });
  const full = Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  spyOnFiles("writeFile").mockRejectedValueOnce(full);
  await expect(call("add_note", { ...ticket, note: "Lost?" })).rejects.toMatchObject({
    code: -31002,
    message: expect.stringContaining("Nothing was changed"),
  });
  expect([store.isReady, logged[0]]).toEqual([false, expect.stringContaining("no space left")]);
  expect((await call("get_ticket", ticket)).notes).toEqual([]);
  await eventually(() => expect(store.isReady).toBe(true));
});

test.skipIf(process.platform === "win32")(
  "each change syncs its folder before it is acknowledged",
  async () => {
    const root = scratchFolder();
    const { store } = await helpdeskIn(root);
    const open = spyOnFiles("open");
    const synced = async (change) => {
      open.mockClear();
      await change();
      return open.mock.calls.map(([path]) => path);
    };
    const ofOwner = join(root, "tickets", ownerKey("ana"));
    expect(await synced(() => store.open("ana", "Wi-Fi"))).toEqual(
      expect.arrayContaining([root, dirname(ofOwner), ofOwner, expect.stringContaining("staging")]),
    );
    const [id] = await store.ids("ana");
    expect(await synced(() => store.addNote("ana", id, "Note"))).toEqual([join(ofOwner, id)]);
    expect(await synced(() => store.delete("ana", id))).toEqual([ofOwner]);
  },
);

describeExportTasks(() => ["--data", scratchFolder()]);
