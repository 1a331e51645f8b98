import { readFileSync } from "node:fs";
import { decodeText } from "./text.ts";

export { decodeText };

export function readText(path: string): string {
  return decodeText(readFileSync(path));
}

export function readTextIfPresent(path: string): string | undefined {
  try {
    return readText(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}
