// The part of the manifest that needs no disk, so that the site can write one too.

export const MANIFEST_FILE = "mcp-workbook.json";

/** Marks a folder as a workspace. */
export interface Manifest {
  version: 1;
  /** The ids of an assignment's lessons. Absent for the whole course. */
  lessons?: string[];
  /** The ids of its exercises. Absent if it has all those of its lessons. */
  exercises?: string[];
  /** False in an assignment that was made with --no-solutions. */
  solutions?: boolean;
  /** In a hand-in: when `submit` made it. */
  madeAt?: string;
  /** A digest of each file as `init` wrote it, which tells an old copy from an edit. */
  written: Record<string, string>;
}

/** The text of the manifest in a hand-in for this assignment, made now. */
export function handInManifest({
  lessons,
  exercises,
}: Pick<Manifest, "lessons" | "exercises"> = {}): string {
  const madeAt = new Date().toISOString();
  return JSON.stringify({ version: 1, lessons, exercises, madeAt, written: {} } satisfies Manifest);
}
