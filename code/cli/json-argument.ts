import { UsageError } from "../course/usage-error.ts";
import { isObject, type JsonObject } from "../mcp/protocol/messages.ts";

export function jsonObject(text: string, name: string): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${name} is not JSON: ${(error as Error).message}`);
  }
  if (isObject(value)) return value;
  throw new UsageError(`${name} has to be a JSON object`);
}
