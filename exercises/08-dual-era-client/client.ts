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
import { todo } from "mcp-workbook/todo";

export type Opened = { era: "modern" } | { era: "legacy"; version: string };

const CLIENT_INFO = { name: "editor-host", version: "2.0.0" };
/** The legacy versions that this client speaks, newest first. */
const LEGACY_VERSIONS = ["2025-11-25", "2025-06-18"];

export async function openServer(
  transport: Transport,
  probeTimeoutMs: number,
): Promise<Opened> {
  return todo("probe with server/discover, and fall back if you have to");
}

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
