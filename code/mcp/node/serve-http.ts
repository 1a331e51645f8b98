import { once } from "node:events";
import type { RequestListener, Server, ServerResponse } from "node:http";
import { type AddressInfo, Server as NetServer, type Socket } from "node:net";
import { checkNumbers } from "../protocol/options.ts";
import { after, pause } from "../protocol/timers.ts";
import type { Endpoint } from "../server/endpoint.ts";
import { type HttpOptions, httpHandler } from "./http-handler.ts";

export interface ServeOptions extends HttpOptions {
  /** 0, the default, takes a free port. */
  port?: number;
  host?: string;
  /** More paths to serve, beside /mcp and /healthz. */
  routes?: Record<string, RequestListener>;
  /** Makes /healthz answer 503 while something that the server needs is away. */
  isReady?: () => boolean;
}

export interface DrainOptions {
  /** How long a balancer gets to notice that /healthz says 503, and then to let go of connections. */
  noticeMs?: number;
  /** How long open requests get to finish after that. */
  graceMs?: number;
}

export interface RunningServer {
  url: string;
  port: number;
  /** Turns unready, ends subscriptions cleanly, lets open requests finish, and stops. */
  close(options?: DrainOptions): Promise<void>;
}

const MAX_CONNECTIONS = 50_000;
const SERVER_SETTINGS = {
  // The proxy has to close an idle connection first, or it may send a request as we close it.
  keepAliveTimeout: 75_000,
  requestTimeout: 30_000,
  // Leaves room for the longest URI in Mcp-Name, which takes half of this in Base64.
  maxHeaderSize: 64 * 1024,
};

export async function serveHttp(
  endpoint: Endpoint,
  options: ServeOptions = {},
): Promise<RunningServer> {
  const { host = "127.0.0.1", isReady = () => true } = options;
  let draining: Promise<void> | undefined;

  // Outside the Host check, because a balancer sends its own Host.
  const health: RequestListener = (_request, response) => {
    if (draining) sendText(response, 503, "draining");
    else if (isReady()) sendText(response, 200, "ok");
    else sendText(response, 503, "not ready");
  };
  const routes = new Map(
    Object.entries({
      ...options.routes,
      "/mcp": httpHandler(endpoint, options),
      "/healthz": health,
    }),
  );

  // Loaded here, so that a server on stdio starts without it.
  const { createServer } = process.getBuiltinModule("node:http");
  const server = createServer(SERVER_SETTINGS, (request, response) => {
    if (!server.listening) response.setHeader("Connection", "close");
    const { url = "" } = request;
    const route = routes.get(url) ?? routes.get(url.split("?", 1)[0] ?? "");
    if (route) route(request, response);
    else sendText(response, 404, "Not found. The MCP endpoint is /mcp");
  });
  server.maxConnections = MAX_CONNECTIONS;
  const sockets = new Set<Socket>();
  server.on("connection", (socket) =>
    sockets.add(socket.on("close", () => sockets.delete(socket))),
  );
  await once(server.listen({ port: options.port ?? 0, host, backlog: 4096 }), "listening");

  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${port}/mcp`,
    port,
    close(drainOptions = {}) {
      checkNumbers(drainOptions, { noticeMs: 0, graceMs: 0 });
      draining ??= drain(server, sockets, endpoint, drainOptions);
      return draining;
    },
  };
}

// #region drain
async function drain(
  server: Server,
  sockets: Set<Socket>,
  endpoint: Endpoint,
  { noticeMs = 0, graceMs = 20_000 }: DrainOptions,
): Promise<void> {
  if (noticeMs > 0) await pause(noticeMs);
  // Stop accepting. http's own close() would also cut idle connections at
  // once, and a proxy may be just about to send a request on one.
  const closed = once(NetServer.prototype.close.call(server), "close");
  const idleUntil = performance.now() + noticeMs;
  const sweep = setInterval(() => {
    // Streams never finish by themselves.
    endpoint.endSubscriptions();
    // Node calls a connection idle even while its last reply is being sent.
    const isSending = [...sockets].some((socket) => socket.writableLength > 0);
    if (performance.now() >= idleUntil && !isSending) server.closeIdleConnections();
  }, 10);
  const cancelDeadline = after(graceMs, () => server.closeAllConnections());
  await closed;
  clearInterval(sweep);
  cancelDeadline();
  server.close();
}
// #endregion

function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "Content-Type": "text/plain" }).end(`${text}\n`);
}
