// Built from the design, version 1, digest 2790bf8c2288. Once edited, never overwritten.
import { type HandlerOf, toolError } from "mcp-workbook/server";
import type { TOOLS } from "../definitions.ts";

export const bookRoomTool: HandlerOf<(typeof TOOLS)["book_room"]> = async (_args, _context) => {
  // TODO: do the work.
  // TODO: make bookingId with randomUUID(), and store its owner and expiry with its state.
  return toolError("book_room is not written yet.");
};
