import { randomUUID } from "node:crypto";
import type { Transport } from "mcp-workbook/client";
import {
  ErrorCode,
  type JsonObject,
  type JsonRpcResponse,
  MetaKey,
  notification,
  PROTOCOL_VERSION,
} from "mcp-workbook/protocol";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

export type Opened = { era: "modern" } | { era: "legacy"; version: string };

const CLIENT_INFO = { name: "editor-host", version: "2.0.0" };
/** The legacy versions that this client speaks, newest first. */
const LEGACY_VERSIONS = ["2025-11-25", "2025-06-18"];

export async function openServer(
  transport: Transport,
  probeTimeoutMs: number,
): Promise<Opened> {
  // <solution>
  const _meta = {
    [MetaKey.protocolVersion]: PROTOCOL_VERSION,
    [MetaKey.clientCapabilities]: {},
    [MetaKey.clientInfo]: CLIENT_INFO,
  };
  const probe = ask(transport, "server/discover", { _meta });
  const answer = await within(probe, probeTimeoutMs);
  if (answer && isModern(answer)) return { era: "modern" };
  return { era: "legacy", version: await shakeHands(transport) };
  // <stub>
  //| return todo("probe with server/discover, and fall back if you have to");
  // </solution>
}

// <solution>
// Only the modern answers can be listed. Legacy servers refuse in many ways.
function isModern({ error }: JsonRpcResponse): boolean {
  return (
    error === undefined ||
    error.code === ErrorCode.HeaderMismatch ||
    error.code === ErrorCode.MissingRequiredClientCapability ||
    error.code === ErrorCode.UnsupportedProtocolVersion
  );
}

async function shakeHands(transport: Transport): Promise<string> {
  const { result, error } = await ask(transport, "initialize", {
    protocolVersion: LEGACY_VERSIONS[0],
    capabilities: {},
    clientInfo: CLIENT_INFO,
  });
  if (error) throw new Error(`initialize was refused: ${error.message}`);
  // A server that lacks our version answers with one of its own.
  const version = String(result.protocolVersion);
  if (!LEGACY_VERSIONS.includes(version)) {
    throw new Error(`This client does not speak MCP ${version}`);
  }
  await transport.send(notification("notifications/initialized", {}));
  return version;
}
// </solution>

/** Sends a request under a fresh id. An error response is returned too. */
async function ask(
  transport: Transport,
  method: string,
  params: JsonObject,
): Promise<JsonRpcResponse> {
  const id = randomUUID();
  const reply = await transport.request({ jsonrpc: "2.0", id, method, params });
  return reply.message;
}

/** The promise's value, or undefined if `ms` milliseconds pass first. */
function within<T>(promise: Promise<T>, ms: number): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
