// Built from the design, version 1, digest 3da8e3e1a0d3. Once edited, never overwritten.
import { ErrorCode, McpError } from "mcp-workbook/protocol";
import type { ResourceReader } from "mcp-workbook/server";

export const floorPlanResource: ResourceReader = async (_context) => {
  // TODO: return text or bytes, or undefined if there is no such resource for this caller.
  throw new McpError(ErrorCode.InternalError, "floor-plan is not written yet.");
};
