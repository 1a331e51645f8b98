import type { McpClient } from "mcp-workbook/client";
import type { JsonObject, Tool, ToolResult } from "mcp-workbook/protocol";
import { toolError } from "mcp-workbook/server";
import { todo } from "mcp-workbook/todo";

/** The label and the trust come from the host's settings, not from the server. */
export interface ConfiguredServer {
  label: string;
  trusted: boolean;
  client: McpClient;
}

/** What the dialog shows. */
export interface Question {
  serverLabel: string;
  toolName: string;
  args: JsonObject;
  destructive: boolean;
  openWorld: boolean;
}

/** "dismiss" means that the dialog was closed with no choice made. */
export type Answer = "allow" | "deny" | "dismiss";

export async function callWithApproval(
  server: ConfiguredServer,
  tool: Tool,
  args: JsonObject,
  askUser: (question: Question) => Promise<Answer>,
): Promise<ToolResult> {
  return todo("ask the user where the policy says so, and then call the tool");
}
