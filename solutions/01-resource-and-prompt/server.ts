import { McpServer, userMessage } from "mcp-workbook/server";

export function createServer(currentNote: () => string | undefined): McpServer {
  const server = new McpServer({ name: "on-call", version: "1.0.0" });

  // <solution>
  server.resource(
    "oncall://handover",
    {
      name: "handover",
      description: "What the last shift wants the next one to know.",
      mimeType: "text/markdown",
    },
    // This runs for each read. The library turns undefined into -32602.
    () => currentNote(),
  );
  // <stub>
  //| // TODO: register the resource "oncall://handover" here.
  // </solution>

  // <solution>
  server.prompt(
    "status-update",
    {
      description: "Draft a status update about an incident.",
      arguments: [
        { name: "incident", description: "What went wrong.", required: true },
        { name: "audience", description: "Who it is for. Default: customers." },
      ],
    },
    ({ incident, audience = "customers" }) =>
      userMessage(`Write a status update for ${audience} about: ${incident}`),
  );
  // <stub>
  //| // TODO: register the prompt "status-update" here.
  // </solution>

  return server;
}
