import type { PromptResult, ToolResult } from "../protocol/features.ts";

export function text(message: string): ToolResult<never> {
  return { content: [{ type: "text", text: message }] };
}

/** The value goes in a text block too, for clients that read only `content` (TOOL-11). */
export function structured<const Value>(value: Value): ToolResult<Value> {
  return { content: [{ type: "text", text: JSON.stringify(value) }], structuredContent: value };
}

/** A failure that the model can read and act on (TOOL-9). */
export function toolError(message: string): ToolResult<never> {
  return { ...text(message), isError: true };
}

export function userMessage(message: string): PromptResult {
  return { messages: [{ role: "user", content: { type: "text", text: message } }] };
}
