import { expect, test } from "vitest";
import { listening, newServer, spyOn } from "../testing/index.suite.ts";
import { serverWithTasks } from "../testing/tasks.suite.ts";
import { plain } from "../testing/terminal.suite.ts";
import { send, withServer } from "./call.ts";
import { curlCommand } from "./curl.ts";
import { renderResult } from "./result-view.ts";

test("a call follows a task if it is told to, or if the server requires one", async () => {
  const { url } = await listening(serverWithTasks());
  async function said(name, options) {
    const call = (client) => send(client, "tools/call", { name });
    return (await withServer({ url }, { warn: expect.fail, ...options }, call)).content[0].text;
  }
  expect([
    await said("optional"),
    await said("optional", { tasks: true }),
    await said("required"),
  ]).toEqual(["plain", "from a task", "from a task"]);
});

test("a call that fails still shows both directions, and the curl command", async () => {
  const { url } = await listening(newServer());
  const lines = [];
  const options = { warn: expect.fail, print: (line) => lines.push(plain(line)) };
  const call = withServer({ url }, options, (client) => send(client, "no/such", {}), "no/such");
  await expect(call).rejects.toMatchObject({ code: -32601 });
  expect(lines.join("\n")).toMatch(
    /Client → Server: no\/such.*Server → Client: 404, error -32601.*with curl.*Mcp-Method: no\/such/s,
  );
});

test.each([
  [
    "linux",
    [
      "curl -sS -g 'http://localhost/mcp' \\",
      "  -H 'Mcp-Name;' \\",
      '  -H "Authorization: Bearer $MCP_TOKEN" \\',
      `  --data-raw '{"say":"it'\\''s é"}'`,
    ],
  ],
  [
    "win32",
    [
      "@'",
      'url = "http://localhost/mcp"',
      'header = "Mcp-Name;"',
      String.raw`data-raw = "{\"say\":\"it's \\u00e9\"}"`,
      `'@ | curl.exe -sS -g -H "Authorization: Bearer $env:MCP_TOKEN" -K -`,
    ],
  ],
])("on %s, curl gets the body quoted and the token from a variable", (platform, lines) => {
  spyOn(process, "platform", "get").mockReturnValue(platform);
  const head = { headers: { Authorization: "Bearer hunter2", "Mcp-Name": "" } };
  const command = curlCommand({ url: "http://localhost/mcp", head, body: `{"say":"it's é"}` });
  expect(command.split("\n")).toEqual(lines);
});

test("a result says when it is cut, and only then", () => {
  expect(plain(renderResult({ sum: 5 }))).toBe('\nResult\n{ "sum": 5 }');
  expect(renderResult({ text: "x".repeat(50_100) })).toMatch(/\d+ more characters.*add --json/s);
});
