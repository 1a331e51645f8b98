import { isObject, isRequestId } from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

export type Kind = "request" | "notification" | "response" | "junk";

/** Says what kind of message a parsed JSON value is. */
export function kindOf(message: unknown): Kind {
  if (!isObject(message) || message.jsonrpc !== "2.0") return "junk";

  // To ask whether a key is there, write: "method" in message
  return todo("return the kind of this message, in kinds.ts");
}
