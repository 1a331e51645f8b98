import { randomBytes } from "node:crypto";
import { ErrorCode, McpError } from "../mcp/protocol/index.ts";
import { form, McpServer, type ObjectSchema, toolError } from "../mcp/server/index.ts";
import {
  CONFIRM_SCHEMA,
  notWritten,
  promptOptions,
  resourceOptions,
  serverOptions,
  toolOptions,
} from "./definitions.ts";
import type { Design } from "./design-schema.ts";

/** The server that a design describes, in memory, with none of its handlers written. */
export function previewServer(design: Design): McpServer {
  const sealingKey = randomBytes(32).toString("hex");
  const server = new McpServer(
    { name: design.name, version: "0.1.0" },
    { ...serverOptions(design), sealingKey },
  );
  const refuse = (name: string) => (): never => {
    throw new McpError(ErrorCode.InternalError, notWritten(name));
  };
  for (const tool of design.tools) {
    const question = tool.confirm && form(tool.confirm, CONFIRM_SCHEMA);
    server.tool(
      tool.name,
      toolOptions(tool, design) as { inputSchema: { type: "object" } & ObjectSchema },
      (_args, context) =>
        question && !context.answerTo("confirm", question)
          ? context.ask({ confirm: question })
          : toolError(notWritten(tool.name)),
    );
  }
  for (const resource of design.resources) {
    const add = resource.uri.includes("{") ? server.resourceTemplate : server.resource;
    add.call(server, resource.uri, resourceOptions(resource), refuse(resource.name));
  }
  for (const prompt of design.prompts)
    server.prompt(prompt.name, promptOptions(prompt), refuse(prompt.name));
  return server;
}
