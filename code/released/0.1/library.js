// Uses what docs/library.md of release 0.1 describes and no lesson's example shows.
import { once } from "node:events";
import { createServer } from "node:http";
import {
  HttpTransport,
  inProcess,
  keepListening,
  McpClient,
  StdioTransport,
} from "mcp-workbook/client";
import { McpError } from "mcp-workbook/protocol";
import { httpHandler, McpServer, serveStdio, structured, toolError } from "mcp-workbook/server";

const errors = [];
const server = new McpServer(
  { name: "notes", version: "1" },
  {
    announces: { resourceUpdates: true },
    onError: (error) => errors.push(error.message),
    limits: {
      maxMessageBytes: 2000,
      callsPerSecond: 1000,
      maxRequestsInFlight: 10,
      maxOpenStreams: 10,
      maxQueuedBytes: 100_000,
    },
  },
);
const ANY = { inputSchema: { type: "object" } };
const DRAFT_07 = {
  $schema: "http://json-schema.org/draft-07/schema#",
  type: "object",
  properties: { to: { type: "string", format: "email" }, copies: { type: "integer", default: 1 } },
};
server.tool("echo", { inputSchema: DRAFT_07 }, (args) => structured(args));
server.tool("declines", ANY, () => toolError("No room"));
server.tool("refuses", ANY, () => Promise.reject(new McpError(-32602, "No such note")));
server.tool("crashes", ANY, () => Promise.reject(new Error("A private detail")));
server.resourceTemplate("notes://{folder}/{id}", { name: "note" }, (parts) =>
  JSON.stringify(parts),
);

async function show(label, promise) {
  const outcome = await promise.then(
    ({ _meta, content, ...result }) => result,
    (error) => ({ threw: error.constructor.name, code: error.code }),
  );
  console.log(label, JSON.stringify(outcome));
}

async function useTools(transport) {
  const limits = { timeoutMs: 30_000, maxTimeoutMs: 60_000, maxInFlight: 10, maxRounds: 3 };
  const client = new McpClient(transport, limits);
  await show("format and default", client.callTool("echo", { to: "nobody" }));
  await show("wrong type", client.callTool("echo", { copies: "two" }));
  for (const name of ["declines", "refuses", "crashes"]) await show(name, client.callTool(name));
  await show("template", client.readResource("notes://home/caf%C3%A9"));
  return client;
}

async function useHttp() {
  const options = { allowedHosts: ["notes.example"], allowedOrigins: ["https://app.example"] };
  const http = createServer(httpHandler(server, options));
  await once(http.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${http.address().port}/mcp`;
  const client = await useTools(new HttpTransport(url, { maxMessageBytes: 100_000 }));
  await show("too large", client.callTool("echo", { to: "x".repeat(3000) }));
  for (const Origin of ["https://app.example", "http://localhost"]) {
    const { status, headers } = await fetch(url, { method: "OPTIONS", headers: { Origin } });
    console.log(Origin, status, headers.get("Access-Control-Allow-Origin"));
  }
  http.close().closeAllConnections();
}

async function listen() {
  const stop = new AbortController();
  const uri = "notes://home/1";
  await keepListening(
    new McpClient(inProcess(server)),
    { resourceSubscriptions: [uri] },
    {
      signal: stop.signal,
      onAcknowledged: () => setImmediate(() => server.resourceUpdated(uri)),
      onNotification({ method, params }) {
        console.log(method, params.uri);
        stop.abort();
      },
    },
  );
}

if (process.argv[2] === "--stdio") await serveStdio(server);
else {
  const stdio = new StdioTransport([
    process.execPath,
    ...process.execArgv,
    process.argv[1],
    "--stdio",
  ]);
  await useTools(stdio);
  await stdio.close();
  await useHttp();
  await listen();
  console.log("onError", errors.join());
}
