import { ErrorCode, McpError } from "./errors.ts";
import {
  isObject,
  isRequestId,
  type JsonObject,
  type JsonRpcMessage,
  type RequestId,
} from "./messages.ts";

export type Parsed =
  | { message: JsonRpcMessage; error?: undefined }
  | { error: McpError; id?: RequestId; message?: undefined };

export const MAX_NESTING = 100;

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function parseMessage(input: Uint8Array | string): Parsed {
  let value: unknown;
  try {
    value = JSON.parse(typeof input === "string" ? input : utf8.decode(input));
  } catch {
    return { error: new McpError(ErrorCode.ParseError, "The message is not valid UTF-8 JSON") };
  }
  const fault = envelopeFault(value);
  if (fault === undefined) return { message: value as JsonRpcMessage };
  const id = isObject(value) && isRequestId(value.id) ? value.id : undefined;
  return { error: new McpError(ErrorCode.InvalidRequest, fault), id };
}

export function tooLarge(maxBytes: number): McpError {
  const message = `The message is over the limit of ${maxBytes} bytes`;
  return new McpError(ErrorCode.InvalidRequest, message, { status: 413 });
}

function envelopeFault(value: unknown): string | undefined {
  if (!isObject(value)) return "A message is one JSON object; MCP has no batches";
  if (value.jsonrpc !== "2.0") return 'A message needs "jsonrpc": "2.0"';
  if (nestsDeeperThan(value, MAX_NESTING)) return `The message nests over ${MAX_NESTING} levels`;
  if (!("method" in value)) return responseFault(value);
  if (typeof value.method !== "string") return '"method" must be a string';
  if ("id" in value && !isRequestId(value.id)) return '"id" must be a string or an integer';
  if ("params" in value && !isObject(value.params)) return '"params" must be an object';
  return undefined;
}

function responseFault({ id, result, error }: JsonObject): string | undefined {
  const isSuccess = error === undefined && isObject(result) && isRequestId(id);
  const isFailure =
    result === undefined &&
    isObject(error) &&
    Number.isInteger(error.code) &&
    typeof error.message === "string" &&
    // Plain JSON-RPC peers write null where MCP leaves the id out.
    (id === undefined || id === null || isRequestId(id));
  if (isSuccess || isFailure) return undefined;
  return 'A message needs "method", or else exactly one well-formed "result" or "error"';
}

function nestsDeeperThan(value: object, levels: number): boolean {
  if (levels === 0) return true;
  for (const child of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof child === "object" && child !== null && nestsDeeperThan(child, levels - 1)) {
      return true;
    }
  }
  return false;
}
