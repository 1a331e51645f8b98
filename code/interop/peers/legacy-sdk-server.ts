// A server on the official SDK 1.x, with sessions. It serves HTTP if given a port, or else stdio.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

function createLegacyServer(): McpServer {
  const mcp = new McpServer({ name: "legacy-server", version: "1.0.0" });
  mcp.registerTool("add", { inputSchema: { a: z.int(), b: z.int() } }, ({ a, b }) => ({
    content: [{ type: "text", text: `${a + b}` }],
    structuredContent: { sum: a + b },
  }));
  mcp.registerTool("ask", {}, async ({ requestId }) => {
    const requestedSchema = {
      type: "object",
      properties: { confirm: { type: "boolean" } },
    } as const;
    const question = { message: "Go on?", requestedSchema };
    const answer = await mcp.server.elicitInput(question, { relatedRequestId: requestId });
    return { content: [], structuredContent: answer };
  });
  return mcp;
}

const [port] = process.argv.slice(2);
const sessions = new Map<unknown, StreamableHTTPServerTransport>();

if (!port) {
  await createLegacyServer().connect(new StdioServerTransport());
} else {
  createServer(async (request, response) => {
    const id = request.headers["mcp-session-id"];
    let transport = sessions.get(id);
    if (id && !transport) return void response.writeHead(404).end();
    if (!transport) {
      const created: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (sessionId) => void sessions.set(sessionId, created),
      });
      await createLegacyServer().connect(created);
      transport = created;
    }
    await transport.handleRequest(request, response);
  }).listen(Number(port), "127.0.0.1");
}
