import { fromUtf8 } from "./bytes.ts";
import { ErrorCode, McpError } from "./errors.ts";
import { type JsonOutline, outlineOf } from "./json.ts";
import { parseExactly } from "./large-number.ts";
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

/** Says why a message is refused before it is parsed, if it is. */
type Screen = (outline: JsonOutline, text: string) => McpError | undefined;

export const MAX_NESTING = 100;

export function parseMessage(input: Uint8Array | string, screen?: Screen): Parsed {
  const text = (typeof input === "string" ? input : fromUtf8(input))?.replace(/^\ufeff/, "");
  if (text === undefined) return notJson();
  const outline = outlineOf(text);
  const refusal = outline.depth > MAX_NESTING ? tooDeep() : screen?.(outline, text);
  if (refusal) return { error: refusal, id: idIn(text, outline) };

  let value: unknown;
  try {
    value = parseExactly(text, outline);
  } catch {
    return notJson();
  }
  const fault = envelopeFault(value);
  if (fault === undefined) return { message: value as JsonRpcMessage };
  return { error: new McpError(ErrorCode.InvalidRequest, fault), id: idIn(text, outline) };
}

/** Reads the id alone, so that a message can be refused without being parsed. */
function idIn(text: string, { idAt }: JsonOutline): RequestId | undefined {
  const written = /^("([^"\\]|\\.)*"|[^\s,}]+)/.exec(
    text.slice(idAt ?? text.length).slice(0, 10_000),
  );
  try {
    const id: unknown = JSON.parse(written?.[0] ?? "");
    return isRequestId(id) ? id : undefined;
  } catch {
    return undefined;
  }
}

/** A server is stricter than a client: callers share its time, and handlers expect plain numbers. */
export function serverScreen(maxValues: number): Screen {
  return ({ values, inexact: [inexact] }, text) => {
    if (values > maxValues) return tooLarge(maxValues, "values and keys");
    if (!inexact) return undefined;
    const number = text.slice(...inexact).slice(0, 50);
    const message = `The number ${number} is too large to read exactly. Send it as a string`;
    return new McpError(ErrorCode.InvalidRequest, message);
  };
}

export function tooLarge(limit: number, unit = "bytes"): McpError {
  const message = `The message is over the limit of ${limit} ${unit}`;
  return new McpError(ErrorCode.InvalidRequest, message, { status: 413 });
}

function tooDeep(): McpError {
  return new McpError(ErrorCode.InvalidRequest, `The message nests over ${MAX_NESTING} levels`);
}

function notJson(): Parsed {
  return { error: new McpError(ErrorCode.ParseError, "The message is not valid UTF-8 JSON") };
}

function envelopeFault(value: unknown): string | undefined {
  if (!isObject(value)) return "A message is one JSON object; MCP has no batches";
  if (value.jsonrpc !== "2.0") return 'A message needs "jsonrpc": "2.0"';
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
