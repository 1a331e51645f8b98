import { isObject, isRequestId } from "mcp-workbook/protocol";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

export type Kind = "request" | "notification" | "response" | "junk";

/** Says what kind of message a parsed JSON value is. */
export function kindOf(message: unknown): Kind {
  if (!isObject(message) || message.jsonrpc !== "2.0") return "junk";

  // <solution>
  if ("method" in message) {
    // Ask whether the key is there: 0 is a real id, and null is a bad one.
    if (!("id" in message)) return "notification";
    return isRequestId(message.id) ? "request" : "junk";
  }
  if ("result" in message) {
    if ("error" in message) return "junk";
    return isRequestId(message.id) ? "response" : "junk";
  }
  // An error may answer a request whose id could not be read.
  return "error" in message ? "response" : "junk";
  // <stub>
  //| // To ask whether a key is there, write: "method" in message
  //| return todo("return the kind of this message, in kinds.ts");
  // </solution>
}
