import type { RequestListener } from "node:http";
import { ErrorCode } from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

export function guardOrigin(
  next: RequestListener,
  allowedOrigins?: readonly string[],
): RequestListener {
  return (request, response) => {
    todo("pass an allowed request to next, and answer any other with 403");
  };
}
