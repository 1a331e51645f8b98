import type { JsonObject } from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

/** A message as it was recorded, which may break the rules. */
export interface Message extends JsonObject {
  params?: JsonObject;
  result?: JsonObject;
}

export interface Exchange {
  request: Message;
  status: number;
  /** The response's headers, with their names in lower case. */
  headers: Record<string, string>;
  response: Message;
}

export function normalize(transcript: Exchange[]): Exchange[] {
  return todo("replace what may vary between runs, and keep the rest");
}
