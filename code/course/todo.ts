import { ErrorCode, McpError } from "../mcp/protocol/errors.ts";

/** The placeholders that have run, so that a check can say what is still to be written. */
export const reachedTodos: string[] = [];

/** Stands in for code that the learner is to write. */
export function todo(what: string): never {
  reachedTodos.push(what);
  throw new McpError(ErrorCode.InternalError, `Not written yet: ${what}`);
}
