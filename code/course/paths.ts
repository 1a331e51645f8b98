import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** The clone, or the installed package. */
export const PACKAGE_ROOT = join(dirname(fileURLToPath(import.meta.url)), "..", "..");

/** A relative path with forward slashes, which every platform and every tool accepts. */
export function portablePath(from: string, to: string): string {
  return relative(from, to).split(sep).join("/");
}
