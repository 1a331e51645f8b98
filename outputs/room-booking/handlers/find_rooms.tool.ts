// Built from the design, version 1, digest b990a9b19dcd. Once edited, never overwritten.
import { type HandlerOf, toolError } from "mcp-workbook/server";
import type { TOOLS } from "../definitions.ts";

export const findRoomsTool: HandlerOf<(typeof TOOLS)["find_rooms"]> = async (_args, _context) => {
  // TODO: do the work.
  return toolError("find_rooms is not written yet.");
};
