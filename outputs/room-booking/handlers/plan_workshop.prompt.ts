// Built from the design, version 1, digest 631512db727d. Once edited, never overwritten.
import { ErrorCode, McpError } from "mcp-workbook/protocol";
import type { ArgumentValues, PromptHandler } from "mcp-workbook/server";
import type { PROMPTS } from "../definitions.ts";

export const planWorkshopPrompt: PromptHandler<ArgumentValues<(typeof PROMPTS)["plan_workshop"]["arguments"]>> = async (_values) => {
  // TODO: return the messages, for example with userMessage().
  throw new McpError(ErrorCode.InternalError, "plan_workshop is not written yet.");
};
