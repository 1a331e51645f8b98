import type { McpClient } from "mcp-workbook/client";
import type { JsonObject, Tool, ToolResult } from "mcp-workbook/protocol";
import { toolError } from "mcp-workbook/server";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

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
  // <solution>
  // The defaults assume the worst, so dropping a stranger's hints is enough.
  const hints = server.trusted ? tool.annotations : undefined;
  const {
    readOnlyHint = false,
    destructiveHint = true,
    openWorldHint = true,
  } = hints ?? {};

  // Even a read can carry data out in its arguments, if it reaches outsiders.
  if (!readOnlyHint || openWorldHint) {
    const answer = await askUser({
      serverLabel: server.label,
      toolName: tool.name,
      args,
      destructive: !readOnlyHint && destructiveHint,
      openWorld: openWorldHint,
    });
    if (answer !== "allow")
      return toolError("The user did not allow this call.");
  }
  return server.client.callTool(tool.name, args);
  // <stub>
  //| return todo("ask the user where the policy says so, and then call the tool");
  // </solution>
}
