import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { Endpoint } from "../mcp/server/endpoint.ts";
import type { ServerOptions } from "../mcp/server/server.ts";
import type { TicketStore } from "./helpdesk/store.ts";

export interface ServeSettings {
  server: string;
  stdio?: boolean;
  port: number;
  legacy?: boolean;
  data?: string;
  rateLimit?: number;
  sealingKey?: string;
}

const DEFAULT_DATA = ".mcp-workbook/data";

/** Runs a reference server until it is told to stop. Each part is loaded only if it is needed. */
export async function serve(settings: ServeSettings): Promise<void> {
  const needsStore = settings.server === "helpdesk" || (settings.legacy && !settings.stdio);
  const store = needsStore ? await openStore(settings) : undefined;
  try {
    const endpoint = await createEndpoint(settings, store);
    if (settings.stdio) await (await import("../mcp/server/stdio.ts")).serveStdio(endpoint);
    else await serveUntilSignal(endpoint, settings, store);
  } finally {
    await store?.close();
  }
}

async function openStore({ data = DEFAULT_DATA }: ServeSettings): Promise<TicketStore> {
  const { FileStore } = await import("./helpdesk/file-store.ts");
  return FileStore.open(data);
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
  // With no store this is a stdio server, whose one session never leaves the process.
  return withLegacy(server, { sealingKey: sealingKey ?? randomBytes(32).toString("hex") });
}

async function serveUntilSignal(endpoint: Endpoint, settings: ServeSettings, store?: TicketStore) {
  const { serveHttp } = await import("../mcp/server/serve-http.ts");
  const stop = Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  const running = await serveHttp(endpoint, {
    port: settings.port,
    isReady: () => store?.isReady ?? true,
  });
  console.error(`${settings.server} is listening on ${running.url}`);
  await stop;
  await running.close();
}
