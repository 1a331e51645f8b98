import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { httpHandler, structured, userMessage } from "../mcp/node/server.ts";
import { MemoryTaskStore, Tasks } from "../mcp/tasks/index.ts";
import { ANY, newServer } from "../testing/index.suite.ts";

function soundServer(asTask) {
  const tasks = new Tasks(new MemoryTaskStore(), { pollIntervalMs: 10 });
  const work = async () => structured({ n: 1 });
  const inputSchema = {
    type: "object",
    properties: { region: { type: "string", "x-mcp-header": "Region" } },
  };
  const outputSchema = { type: "object", properties: { n: { type: "integer" } } };
  return newServer({
    pageSize: 2,
    announces: { toolsListChanged: true },
    extensions: asTask ? [tasks] : [],
  })
    .tool("a", { inputSchema, outputSchema }, (_args, context) =>
      asTask ? tasks.start(context, work) : work(),
    )
    .tool("b", ANY, () => structured(1))
    .tool("c", ANY, () => structured(1))
    .resource("r://1", { name: "r" }, () => "text")
    .resourceTemplate("t://{id}", { name: "t" }, () => undefined)
    .prompt("p", { arguments: [{ name: "x", required: true }], complete: { x: () => ["y"] } }, () =>
      userMessage("hi"),
    );
}

/** The sound server on HTTP, with one thing changed: in a request, a reply, a notification or the HTTP around them. */
export async function serveWith({
  request: before,
  reply: after,
  notify,
  http,
  authenticate,
  asTask,
} = {}) {
  const server = soundServer(asTask);
  const endpoint = {
    limits: server.limits,
    receive: () => true,
    async handle(request, exchange) {
      const { send } = exchange;
      exchange.send = (message) => send(notify?.(structuredClone(message)) ?? message);
      before?.(request, exchange);
      const reply = JSON.parse(JSON.stringify(await server.handle(request, exchange)));
      after?.(reply.message, request, reply, exchange);
      return reply;
    },
  };
  const handle = httpHandler(endpoint, { authenticate });
  const listener = createServer((request, response) => {
    request.headers.socket = request.socket;
    if (http?.(request, response) !== response) handle(request, response);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => listener.close().closeAllConnections());
  return new URL(`http://127.0.0.1:${listener.address().port}/mcp`);
}
