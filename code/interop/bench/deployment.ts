import { setTimeout as sleep } from "node:timers/promises";
import { findProgram, freePort, startService } from "../../deploy/processes.ts";
import { HttpTransport, McpClient } from "../../mcp/client/index.ts";
import { FileStore } from "../../servers/helpdesk/file-store.ts";
import { RedisStore } from "../../servers/helpdesk/redis-store.ts";
import { TICKET_URI, type TicketStore } from "../../servers/helpdesk/store.ts";
import { startPracticeIssuer } from "../../servers/practice-issuer.ts";
import { temporaryFolder } from "../../system/folders.ts";
import { listening, startRedis } from "../programs.ts";
import { ADD, load } from "./load.ts";
import { callRate, memoryOf, row, sideBySide, timed } from "./measure.ts";

import { SERVE } from "./servers.ts";

export async function tokens(): Promise<void> {
  const issuer = await startPracticeIssuer();
  const resource = "https://mcp.example.com/mcp";
  const token = await issuer.mint({ aud: resource });
  const guarded = ["--issuer", issuer.issuer, "--public-url", resource];
  const started = await Promise.all(
    [[], guarded, [...guarded, "--introspect", "bench"]].map(async (flags) => {
      const port = await freePort();
      return startService([...SERVE, "--http", ...flags, "--port", `${port}`], port, {
        MCP_CLIENT_SECRET: "bench",
      });
    }),
  );
  const side = (index: number) => () =>
    load(`http://127.0.0.1:${started[index]?.port}/mcp`, ADD, '"sum":5', { seconds: 3, token });
  const rates = await sideBySide(3, { none: side(0), jwt: side(1), introspection: side(2) });
  const cost = (rate: number): string => `${Math.round(1e6 / rate - 1e6 / rates.none)} µs`;
  row(
    "Verifying a token on each call",
    rates,
    "requests/s",
    `an ES256 JWT costs ${cost(rates.jwt)}, and cached introspection ${cost(rates.introspection)}`,
  );
  await Promise.all([issuer.close(), ...started.map((server) => server.stop())]);
}

export async function stores(): Promise<void> {
  await measureStore("File store", await FileStore.open(temporaryFolder()));
  if (!findProgram("redis-server"))
    return console.log("Redis store: skipped, because redis-server is not installed");
  const redis = await startRedis(temporaryFolder());
  await measureStore("Redis store", await RedisStore.open(redis.url));
  await redis.stop();
}

async function measureStore(name: string, store: TicketStore): Promise<void> {
  const ids: string[] = [];
  const anyId = (): string => ids[Math.floor(Math.random() * ids.length)] ?? "";
  for (const size of [1000, 100_000]) {
    while (ids.length < size)
      ids.push(
        ...(await Promise.all(Array.from({ length: 50 }, () => store.open("bench", "A title")))),
      );
    const rates = {
      get: await callRate(() => store.get("bench", anyId()), 16, 1000),
      addNote: await callRate(() => store.addNote("bench", anyId(), "A note"), 16, 1000),
    };
    row(
      `${name} with ${size} tickets`,
      rates,
      "calls/s",
      `listing every id takes ${Math.round(await timed(() => store.ids("bench")))} ms`,
    );
  }
  await store.close();
}

export async function listeners(): Promise<void> {
  const count = 5000;
  const server = await listening([
    ...SERVE,
    "--http",
    "--server",
    "helpdesk",
    "--data",
    temporaryFolder(),
    "--port",
  ]);
  const client = new McpClient(new HttpTransport(server.url));
  const { ticketId } = (await client.callTool("open_ticket", { title: "Watched" }))
    .structuredContent as { ticketId: string };
  const before = memoryOf(server.pid, "VmRSS");
  const filter = { resourceSubscriptions: [TICKET_URI + ticketId] };
  const listen = () =>
    new Promise((onAcknowledged, reject) =>
      client.listen(filter, { onAcknowledged }).catch(reject),
    );
  for (let open = 0; open < count; open += 100)
    await Promise.all(Array.from({ length: 100 }, listen));
  await sleep(2000);
  const after = memoryOf(server.pid, "VmRSS");
  row(
    `${count} idle listeners`,
    { before, after },
    "MB",
    `${Math.round((1024 * (after - before)) / count)} KB each`,
  );
  await Promise.all([client.close(), server.stop()]);
}
