wrong:
  - name: only the schema is the contract
    caughtBy: notices a change anywhere in a tool
    edits:
      - find: "add(`tool:${tool.name}`, tool)"
        replace: "add(`tool:${tool.name}`, tool.inputSchema)"
  - name: equal values give equal JSON
    caughtBy: ignores the order
    edits:
      - find: "canonicalJson(definition)"
        replace: "JSON.stringify(definition)"
  - name: names are always unique
    caughtBy: sees a second copy
    edits:
      - find: '(items.get(item) ?? "") +'
        replace: ""
  - name: offering less is harmless
    caughtBy: reports what was added and removed
    edits:
      - find: 'if (!after.has(item)) drift.push({ item, change: "removed" });'
        replace: ""
  - name: only tools reach the model
    caughtBy: watches the instructions
    edits:
      - find: 'if (instructions !== undefined) add("instructions", instructions);'
        replace: ""

right:
  - name: a digest for each item
    edits:
      - find: 'import type { McpClient } from "mcp-workbook/client";'
        replace: |-
          import { createHash } from "node:crypto";
          import type { McpClient } from "mcp-workbook/client";
      - find: "canonicalJson(definition)"
        replace: 'createHash("sha256").update(canonicalJson(definition)).digest("hex")'
  - name: deep equality over lists of copies
    edits:
      - find: 'import type { McpClient } from "mcp-workbook/client";'
        replace: |-
          import { isDeepStrictEqual } from "node:util";
          import type { McpClient } from "mcp-workbook/client";
      - find: "before.get(item) !== text"
        replace: "!isDeepStrictEqual(before.get(item), text)"
      - find: "Map<string, string> { const items = new Map<string, string>();"
        replace: "Map<string, unknown[]> { const items = new Map<string, unknown[]>();"
      - find: '(items.get(item) ?? "") + canonicalJson(definition)'
        replace: "[...(items.get(item) ?? []), definition]"
  - name: each name is looked up in the two lists
    file: right/by-name.ts
