import { McpServer, userMessage } from "mcp-workbook/server";

export function createServer(currentNote: () => string | undefined): McpServer {
  const server = new McpServer({ name: "on-call", version: "1.0.0" });

  // TODO: register the resource "oncall://handover" here.

  // TODO: register the prompt "status-update" here.

  return server;
}
