import { HttpTransport, McpClient } from "mcp-workbook/client";
import { freePort, SERVED_BY, startEmbeddedProxy } from "mcp-workbook/deploy";
import { arrow, note, section, transcript } from "mcp-workbook/example";
import { MetaKey, modernRequest } from "mcp-workbook/protocol";
import { serveHttp } from "mcp-workbook/server";
import { createDemoServer } from "mcp-workbook/servers";

// #region cluster
const a = await serveHttp(createDemoServer());
const b = await serveHttp(createDemoServer());
const proxy = await startEmbeddedProxy(await freePort(), [a.port, b.port]);
const url = `http://127.0.0.1:${proxy.port}/mcp`;
// #endregion

// The proxy names the replica in a header of each reply.
let servedBy = "";
const client = new McpClient(
  new HttpTransport(url, {
    onWire({ head }) {
      const address = head?.headers[SERVED_BY];
      if (!address) return;
      servedBy = address === `127.0.0.1:${a.port}` ? "Replica A" : "Replica B";
    },
  }),
);

async function printHealth(path: string, port: number): Promise<void> {
  const response = await fetch(`http://127.0.0.1:${port}${path}`);
  await response.arrayBuffer();
  arrow("Balancer", "Replica A", `GET ${path}`);
  arrow("Replica A", "Balancer", `${response.status} ${response.statusText}`);
}

/** Resolves at the acknowledgement. `ending` says later how the stream ended. */
function listen(): Promise<{ ending: Promise<string> }> {
  return new Promise((resolve, reject) => {
    const signal = AbortSignal.timeout(10_000);
    const onAcknowledged = (): void => {
      arrow("Client", "Balancer", "listen");
      arrow("Balancer", servedBy, "listen");
      arrow(servedBy, "Client", "acknowledged");
      resolve({ ending });
    };
    const stream = client.listen({}, { signal, onAcknowledged });
    stream.catch(() => reject(new Error("No acknowledgement came")));
    const ending = stream.then(
      () => "closing result",
      () => "dropped, with no result",
    );
  });
}

section("round robin");
for (const number of [1, 2, 3, 4]) {
  await client.callTool("add", { a: number, b: 10 });
  console.log(`Call ${number} was answered by ${servedBy}`);
}

section("plain path");
await printHealth("/mcp", a.port);
await printHealth("/healthz", a.port);

section("discover");
const onWire = transcript({ client: "Monitor", detail: "arrows" });
const monitor = new HttpTransport(b.url, { onWire });
const _meta = { [MetaKey.protocolVersion]: "2099-01-01" };
await monitor.request(modernRequest(1, "server/discover"));
await monitor.request(modernRequest(2, "server/discover", { _meta }));

section("drain");
const { ending } = await listen();
const stopped = a.close({ noticeMs: 1000 });
note("Replica A", "told to stop");
await printHealth("/healthz", a.port);
note("Replica A", "notice is over");
arrow("Replica A", "Client", await ending);
await listen();
await stopped;

await Promise.all([client.close(), monitor.close(), proxy.stop()]);
await b.close();
