import { expect, test } from "vitest";
import { codeBlock, diagramBlock } from "./blocks.ts";

test("code is highlighted, and its text stays text", () => {
  const { text } = codeBlock('const tag = "<img>";', "ts");
  expect(text).toContain('<span class="keyword">const</span>');
  expect(text).toContain("img");
  expect(text).not.toContain("<img");
});

test("a command is not highlighted as code", () => {
  expect(codeBlock("export class", "sh").text).toBe("<pre><code>export class</code></pre>");
});

test("a diagram puts each message between its parties, and names them for a screen reader", () => {
  const { text } = diagramBlock(`sequenceDiagram
  participant P1 as Client
  participant P2 as Proxy
  participant P3 as Server
  P1->>P3: call
  Note over P2: waits
  P3->>P2: result`);
  const rows = [...text.matchAll(/<p class="(\w+)".*?grid-column: (.*?)">(.*?)<\/p>/g)];
  expect(
    rows.map(([, kind, columns, words]) => [kind, columns, words.replace(/<.*?>/g, "")]),
  ).toEqual([
    ["forth", "2 / 6", "Client to Server: call"],
    ["note", "3 / span 2", "Proxy: waits"],
    ["back", "4 / 6", "Server to Proxy: result"],
  ]);
});
