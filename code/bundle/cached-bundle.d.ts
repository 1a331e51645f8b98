import type { BuildOptions } from "esbuild";

export const ROOT: string;
export const SOURCE_CONDITION: "mcp-workbook-source";

/**
 * Gives the folder of a bundle, which is built again whenever one of its sources has changed.
 * `finish` can add files to a new one, from the sources in `alsoUses`.
 */
export function cachedBundle(
  name: string,
  options: BuildOptions,
  more?: { finish?(folder: string): unknown; alsoUses?: string[] },
): Promise<string>;

/** Builds without the cache. */
export function bundleInto(folder: string, options: BuildOptions): Promise<string[]>;

export function makeAscii(path: string): void;
