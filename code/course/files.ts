import { readFileSync } from "node:fs";

/** Text as the workbook handles it: with no BOM, and with LF line ends. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
}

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
