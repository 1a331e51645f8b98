import { expect, test } from "vitest";
import { inProcess, McpClient } from "../mcp/client/index.ts";
import { form, text } from "../mcp/server/index.ts";
import { newServer } from "../testing/index.suite.ts";
import { DOWN, ENTER, fakeTerminal } from "../testing/terminal.suite.ts";
import { explore } from "./explore.ts";
import { askFields, askUser } from "./forms.ts";

const CODE = form("Which room?\x1b[2J", {
  type: "object",
  properties: { room: { type: "string", minLength: 2 } },
  required: ["room"],
});

test("each kind of field gives a value of its type, and an empty one is left out", async () => {
  const { press, shows } = fakeTerminal();
  const answers = askFields({
    properties: {
      note: { type: "string" },
      seats: { type: "integer" },
      urgent: { type: "boolean" },
      size: {
        oneOf: [
          { const: "s", title: "Small" },
          { const: "l", title: "Large" },
        ],
      },
      days: { type: "array", items: { enum: ["mon", "tue"] } },
      extra: { type: "object" },
    },
  });
  await shows("note");
  await press(ENTER, "seats");
  await press("12", "12");
  await press(ENTER, "urgent");
  await press(DOWN + ENTER, "Large");
  await press(DOWN + ENTER, "tue");
  await press(`${DOWN} ${ENTER}`, "extra (as JSON)");
  await press('{"a":1', '{"a":1');
  await press(ENTER, "That is not JSON");
  await press(`}${ENTER}`);
  expect(await answers).toStrictEqual({
    seats: 12,
    urgent: true,
    size: "l",
    days: ["tue"],
    extra: { a: 1 },
  });
});

test("a form names who asks, and is sent only when it fits and has been reviewed (ELI-7)", async () => {
  const { press, shows } = fakeTerminal();
  const answer = askUser(CODE, "rooms");
  await shows(/rooms asks: Which room\?\\u001b\[2J.*What will you do\?/);
  await press(ENTER, "? room");
  await press(`A${ENTER}`, "That does not fit.");
  await press(ENTER, "? room");
  await press(`A1${ENTER}`, /"room": "A1".*Send this\?/);
  await press(ENTER);
  expect(await answer).toEqual({ action: "accept", content: { room: "A1" } });
});

test.each([
  [1, "decline"],
  [2, "cancel"],
])("choice %i refuses a form with %s", async (moves, action) => {
  const { press, shows } = fakeTerminal();
  const answer = askUser(CODE, "rooms");
  await shows("What will you do?");
  await press(DOWN.repeat(moves) + ENTER);
  expect(await answer).toEqual({ action });
});

test("exploring calls a tool with what was typed, and goes on after a server's error", async () => {
  const inputSchema = { type: "object", properties: { name: { type: "string" } } };
  const server = newServer()
    .tool("greet", { inputSchema }, ({ name }) => text(`Hello, ${name}!`))
    .resourceTemplate("memo://{id}", { name: "memo" }, () => "");
  const { press, shows } = fakeTerminal();
  const exploring = explore(new McpClient(inProcess(server)));
  await shows(/Call the tool greet.*Read memo:\/\/\{id\}/);
  await press(DOWN + ENTER, "? uri");
  await press(`other://1${ENTER}`, /answered with error -32602.*What will you try\?/);
  await press(ENTER, "? name");
  await press(`class${ENTER}`, /Hello, class!.*What will you try\?/);
  await press("escape");
  await exploring;
});
