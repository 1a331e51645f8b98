import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createApp } from "./app.js";
import type { Services } from "./services.js";
import type { Settings } from "./settings.js";

export interface Running {
  url: string;
  /** Reports unready for `noticeMs`, so that a balancer stops sending requests. Then lets open requests finish. */
  drain(noticeMs: number): Promise<void>;
}

const GRACE_MS = 20_000;
const HEALTH_LASTS_MS = 1000;

export async function listen(settings: Settings, services: Services): Promise<Running> {
  const app = await createApp(settings, services);
  const handle = toNodeHandler(app, { onerror: console.error });
  const isWritable = writeCheck(services);
  const open = new Set<ServerResponse>();
  let isDraining = false;

  // An idle connection has to outlast the proxy's use of it.
  const server = createServer({ keepAliveTimeout: 75_000 }, async (request, response) => {
    if (isDraining) response.setHeader("Connection", "close");
    // This comes before the Host check, because a balancer sends its own Host.
    if (request.url?.split("?")[0] === "/healthz") {
      const state = isDraining ? "draining" : (await isWritable()) ? "ok" : "not ready";
      response.writeHead(state === "ok" ? 200 : 503).end(`${state}\n`);
      return;
    }
    // A subscription never finishes by itself, so a drain does not wait for it.
    if (request.headers["mcp-method"] !== "subscriptions/listen") open.add(response);
    response.on("close", () => open.delete(response));
    await handle(request, response);
  });
  await once(server.listen(settings.port, settings.host), "listening");

  async function drain(noticeMs: number): Promise<void> {
    isDraining = true;
    await sleep(noticeMs);
    server.close();
    const deadline = Date.now() + GRACE_MS;
    while (open.size > 0 && Date.now() < deadline) await sleep(20);
    await app.close();
    server.closeAllConnections();
  }

  const { address, family, port } = server.address() as AddressInfo;
  return { url: `http://${family === "IPv6" ? `[${address}]` : address}:${port}/mcp`, drain };
}

/** Anyone can ask for /healthz, so one write answers all the requests of a second. */
function writeCheck({ store }: Services): () => Promise<boolean> {
  let latest = { at: 0, result: Promise.resolve(false) };
  const write = async (): Promise<boolean> => {
    try {
      await store.update("server", "health", () => ({ value: Date.now() }));
      return true;
    } catch (error) {
      console.error("The store cannot be written:", error);
      return false;
    }
  };
  return () => {
    if (Date.now() - latest.at > HEALTH_LASTS_MS) latest = { at: Date.now(), result: write() };
    return latest.result;
  };
}
