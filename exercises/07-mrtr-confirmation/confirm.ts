import {
  type ClientCapabilities,
  canonicalJson,
  ErrorCode,
  type FormRequest,
  type InputRequiredResult,
  invalidParams,
  type JsonObject,
  McpError,
  MetaKey,
  type RequestMeta,
  type ToolResult,
} from "mcp-workbook/protocol";
import { type Caller, form, type Sealer, text } from "mcp-workbook/server";
import { todo } from "mcp-workbook/todo";

/** The server has checked that the params have these types. The values are the client's word. */
export interface CallParams {
  name: string;
  arguments: JsonObject;
  _meta: RequestMeta;
  inputResponses?: Record<string, { action?: unknown; content?: JsonObject }>;
  requestState?: string;
}

export interface Call {
  params: CallParams;
  caller: Caller;
  /** Has the same key on every replica, and expires state by itself. */
  sealer: Sealer;
}

function questionFor({ name, arguments: args }: CallParams): FormRequest {
  return form(
    `Run ${name} with ${JSON.stringify(args)}? This cannot be undone.`,
    {
      type: "object",
      properties: { sure: { type: "boolean", title: "Yes, go ahead" } },
      required: ["sure"],
    },
  );
}

function bindingOf({ params, caller }: Call): string {
  return todo("in bindingOf, make a string that says whose call this is, and for what");
}

function canShowForms({ elicitation }: ClientCapabilities): boolean {
  return todo("in canShowForms, say whether these capabilities declare form elicitation");
}

function ask(call: Call): InputRequiredResult {
  const { params, sealer } = call;
  return todo("in ask, check the capability, and return the question with sealed state");
}

export async function callWithConfirmation(
  call: Call,
  run: () => Promise<ToolResult>,
): Promise<ToolResult | InputRequiredResult> {
  const { params, sealer } = call;
  return todo("in callWithConfirmation, decide whether to ask, refuse, stop or run");
}
