import { ErrorCode, McpError } from "../protocol/errors.ts";
import type { JsonRpcResponse } from "../protocol/messages.ts";

/** A handler can return what JSON cannot hold, such as a BigInt. The client still gets an answer. */
export function serializeResponse(response: JsonRpcResponse): string {
  try {
    return JSON.stringify(response);
  } catch (error) {
    console.error(error);
    const internal = new McpError(ErrorCode.InternalError, "Internal error");
    return JSON.stringify(internal.toReply(response.id).message);
  }
}
