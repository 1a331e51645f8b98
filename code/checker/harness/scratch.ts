import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { linkFolder } from "./host.ts";

/** A file's text, or a link to another folder of the tree. */
type Node = string | { linkToFolder: string };

/** Makes a folder that lasts for one check, and returns its real path. */
export function scratchFolder(tree: Record<string, Node> = {}): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "mcp-workbook-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, node] of Object.entries(tree)) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof node === "string") writeFileSync(path, node);
    else linkFolder(join(root, node.linkToFolder), path);
  }
  return root;
}
