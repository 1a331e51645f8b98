import { randomBytes } from "node:crypto";
import type { Endpoint } from "../mcp/server/endpoint.ts";
import type { ServerOptions } from "../mcp/server/server.ts";
import type { TicketStore } from "./helpdesk/store.ts";
import type { HttpSettings } from "./serve-over-http.ts";

export interface ServeSettings extends HttpSettings {
  stdio?: boolean;
  legacy?: boolean;
  data?: string;
  redis?: string;
  redisPassword?: string;
  rateLimit?: number;
  sealingKey?: string;
}

const DEFAULT_DATA = ".mcp-workbook/data";

/** Runs a reference server until it is told to stop. Each part is loaded only if it is needed. */
export async function serve(settings: ServeSettings): Promise<void> {
  const needsKey = settings.legacy && !settings.stdio && !settings.sealingKey;
  const store = settings.server === "helpdesk" || needsKey ? await openStore(settings) : undefined;
  try {
    const endpoint = await createEndpoint(settings, store);
    if (settings.stdio) await (await import("../mcp/server/stdio.ts")).serveStdio(endpoint);
    else await (await import("./serve-over-http.ts")).serveOverHttp(endpoint, settings, store);
  } finally {
    await store?.close();
  }
}

async function openStore({ data, redis, redisPassword }: ServeSettings): Promise<TicketStore> {
  if (redis)
    return (await import("./helpdesk/redis-store.ts")).RedisStore.open(redis, redisPassword);
  return (await import("./helpdesk/file-store.ts")).FileStore.open(data ?? DEFAULT_DATA);
}

async function createEndpoint(settings: ServeSettings, store?: TicketStore): Promise<Endpoint> {
  const sealingKey = settings.sealingKey || (await store?.sealingKey());
  const limits = settings.rateLimit ? { callsPerSecond: settings.rateLimit } : {};
  const options: ServerOptions = { sealingKey, limits };
  const server =
    store && settings.server === "helpdesk"
      ? (await import("./helpdesk/helpdesk.ts")).createHelpdesk(store, options)
      : (await import("./demo-server.ts")).createDemoServer(options);
  if (!settings.legacy) return server;
  const { withLegacy } = await import("../mcp/legacy/with-legacy.ts");
  // With no key this is a stdio server, whose one session never leaves the process.
  return withLegacy(server, { sealingKey: sealingKey ?? randomBytes(32).toString("hex") });
}
