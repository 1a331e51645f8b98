import { createHash } from "node:crypto";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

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
  // <solution>
  const { name, version } = entry.server;
  const sha256 = digestOf(file);
  if (!lists(entry, identifier, sha256)) {
    throw new Error(`${name} does not list ${identifier} with ${sha256}`);
  }
  return { name, version, identifier, sha256 };
  // <stub>
  //| return todo("hash the file, check it against the entry, and return a pin");
  // </solution>
}

export function refusals(
  pin: Pin,
  entry: Entry,
  file: Uint8Array,
  namespaces: readonly string[],
): Refusal[] {
  // <solution>
  const { name, version } = entry.server;
  const found: Refusal[] = [];
  // With the slash, com.example cannot match com.example-labs.
  if (!namespaces.some((namespace) => name.startsWith(`${namespace}/`))) {
    found.push("namespace");
  }
  if (name !== pin.name) found.push("name");
  if (version !== pin.version) found.push("version");
  // One status is good, so a missing or unknown one is refused too.
  if (entry._meta?.[OFFICIAL]?.status !== "active") found.push("status");
  if (!lists(entry, pin.identifier, pin.sha256)) found.push("package");
  if (digestOf(file) !== pin.sha256) found.push("digest");
  return found;
  // <stub>
  //| return todo("return every reason not to run this file");
  // </solution>
}
// <solution>

function digestOf(file: Uint8Array): string {
  return createHash("sha256").update(file).digest("hex");
}

function lists({ server }: Entry, identifier: string, sha256: string) {
  return server.packages?.some(
    (listed) =>
      listed.identifier === identifier &&
      (listed.fileSha256 === undefined || listed.fileSha256 === sha256),
  );
}
// </solution>
