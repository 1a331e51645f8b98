import { createHash } from "node:crypto";
import { join } from "node:path";
import { UsageError } from "../terminal/usage-error.ts";
import { readTextIfPresent } from "./files.ts";
import { MANIFEST_FILE, type Manifest } from "./manifest-format.ts";

export { MANIFEST_FILE, type Manifest };

/** Where a workspace keeps an untouched copy of a teacher's own lessons and exercises. */
export const CONTENT_FOLDER = "vendor/content";

export function parseManifest(text: string, path: string): Manifest {
  let manifest: Manifest | undefined;
  try {
    manifest = JSON.parse(text);
  } catch {
    // Reported below.
  }
  if (Number(manifest?.version) > 1) {
    throw new UsageError(`${path} was made by a newer mcp-workbook. Upgrade to open it.`);
  }
  const isList = (ids: unknown = []): boolean =>
    Array.isArray(ids) && ids.every((id) => typeof id === "string");
  const areListsSound = isList(manifest?.lessons) && isList(manifest?.exercises);
  if (manifest?.version !== 1 || !manifest.written || !areListsSound) {
    throw new UsageError(`${path} is damaged. Delete it and run init again; your work is kept.`);
  }
  return manifest;
}

export function readManifest(root: string): Manifest | undefined {
  const path = join(root, MANIFEST_FILE);
  const text = readTextIfPresent(path);
  return text === undefined ? undefined : parseManifest(text, path);
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}
