// On Windows, nothing can be renamed or removed while a program has it open. A virus scanner
// or an indexer often does, for a moment.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { rename } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const RETRY_AFTER_MS = [10, 20, 50, 100, 200, 400, 800, 1600];

export async function renameWhenFree(from: string, to: string): Promise<void> {
  for (const wait of process.platform === "win32" ? RETRY_AFTER_MS : []) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!["EPERM", "EBUSY", "EACCES"].includes(Object(error).code)) throw error;
      await sleep(wait);
    }
  }
  return rename(from, to);
}

export function newFolder(parent = tmpdir()): string {
  // The native call also expands the short names that Windows gives its temporary folder.
  return realpathSync.native(mkdtempSync(join(parent, "mcp-workbook-")));
}

/** For a temporary folder only. One that is still in use is left for the system to remove. */
export function removeFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {}
}

const temporary: string[] = [];

/** A folder that lasts until this process exits. */
export function temporaryFolder(): string {
  if (temporary.length === 0) process.on("exit", () => temporary.forEach(removeFolder));
  const folder = newFolder();
  temporary.push(folder);
  return folder;
}
