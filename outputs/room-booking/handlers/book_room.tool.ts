// Built from the design, version 1, digest f24069ff9dfe. Once edited, never overwritten.
import { type HandlerOf, toolError } from "mcp-workbook/server";
import type { TOOLS } from "../definitions.ts";

export const bookRoomTool: HandlerOf<(typeof TOOLS)["book_room"]> = async (_args, _context) => {
  // TODO: do the work.
  return toolError("book_room is not written yet.");
};
