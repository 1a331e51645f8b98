// Built from the design, version 1, digest 1ada69fd2a93. Once edited, never overwritten.
import { ErrorCode, McpError } from "mcp-workbook/protocol";
import type { TemplateReader, VariablesOf } from "mcp-workbook/server";

export const bookingResource: TemplateReader<VariablesOf<"rooms://bookings/{bookingId}">> = async (_variables, _context) => {
  // TODO: return text or bytes, or undefined if there is no such resource for this caller.
  throw new McpError(ErrorCode.InternalError, "booking is not written yet.");
};
