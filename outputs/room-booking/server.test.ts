// Built from the design, version 1, digest 3885df5c0ba7. Once edited, never overwritten.
import { inProcess, McpClient } from "mcp-workbook/client";
import { expect, test } from "vitest";
import { createServer } from "./server.ts";

const caller = { "id": "local", "scopes": ["rooms:read", "rooms:book"] };
const connect = () => new McpClient(inProcess(createServer("a sealing key for these tests only"), { caller }));

test("discovery declares what the design has", async () => {
  const { capabilities } = await connect().discover();
  expect(Object.keys(capabilities).sort()).toEqual(["prompts", "resources", "tools"]);
});

// Add each tool's own cases as you write it.
const PLAIN_CALLS = [
  ["find_rooms", { "site": "north", "start": "example", "minutes": 1 }],
  [
    "book_room",
    { "roomId": "example", "start": "example", "minutes": 1, "idempotencyKey": "example" }
  ]
];
const CONFIRMED_CALLS = [["cancel_booking", { "bookingId": "example" }]];

test.each([...PLAIN_CALLS, ...CONFIRMED_CALLS])("%s refuses an unknown argument", async (name, args) => {
  const { content } = await connect().callTool(name, { ...args, _unknown: 1 });
  expect(content[0].text).toContain("_unknown");
});

// Once a handler looks its handle up first, give it a real one here.
test.each(CONFIRMED_CALLS)("%s does not act for a client that cannot confirm", async (name, args) => {
  await expect(connect().callTool(name, args)).rejects.toMatchObject({ code: -32021 });
});
