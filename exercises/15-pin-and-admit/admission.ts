import { createHash } from "node:crypto";
import { todo } from "mcp-workbook/todo";

const OFFICIAL = "io.modelcontextprotocol.registry/official";

/** The registry's reply for one version. Only the fields needed here. */
export interface Entry {
  /** The publisher's server.json. */
  server: {
    name: string;
    version: string;
    packages?: { identifier: string; fileSha256?: string }[];
    _meta?: Record<string, unknown>;
  };
  _meta?: { [OFFICIAL]?: { status?: string; isLatest?: boolean } };
}

export interface Pin {
  name: string;
  version: string;
  identifier: string;
  sha256: string;
}

export type Refusal =
  "namespace" | "name" | "version" | "status" | "package" | "digest";

export function createPin(
  entry: Entry,
  identifier: string,
  file: Uint8Array,
): Pin {
  return todo("hash the file, check it against the entry, and return a pin");
}

export function refusals(
  pin: Pin,
  entry: Entry,
  file: Uint8Array,
  namespaces: readonly string[],
): Refusal[] {
  return todo("return every reason not to run this file");
}
