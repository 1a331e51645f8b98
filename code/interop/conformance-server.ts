// What the official conformance suite expects a server to offer, on the library's public API.
import { randomBytes } from "node:crypto";
import { McpServer, serveHttp } from "../mcp/server/index.ts";
import { addContentFixtures } from "./fixtures/content.ts";
import { addInputFixtures } from "./fixtures/input.ts";
import { addProtocolFixtures } from "./fixtures/protocol.ts";

const server = new McpServer(
  { name: "conformance-server", version: "1.0.0" },
  {
    sealingKey: randomBytes(32).toString("hex"),
    logging: true,
    announces: { toolsListChanged: true, promptsListChanged: true, resourceUpdates: true },
  },
);
addContentFixtures(server);
addInputFixtures(server);
addProtocolFixtures(server);

const { url } = await serveHttp(server, { port: Number(process.env.PORT ?? 3000) });
console.error(`conformance-server is listening on ${url}`);
