import { once } from "node:events";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { HttpTransport, McpClient, StdioTransport } from "../../mcp/node/client.ts";
import { modernRequest } from "../../mcp/protocol/index.ts";
import { listening } from "../programs.ts";
import { ADD, load, loadWithWrk } from "./load.ts";
import {
  callRate,
  memoryOf,
  prints,
  row,
  runTime,
  sideBySide,
  start,
  timed,
  times,
} from "./measure.ts";
import { SERVE, server } from "./servers.ts";

const sdk = (tools: number) => server("sdk", `${tools}`);
const ours = (tools: number) => server("ours", `${tools}`);

export async function http(): Promise<void> {
  const servers = {
    ours: await listening([...SERVE, "--http", "--port"]),
    sdk: await listening(sdk(1)),
    bare: await listening(server("bare")),
  };
  for (const [generator, measure] of Object.entries({ autocannon: load, wrk: loadWithWrk })) {
    const rates = await sideBySide(5, {
      ours: () => measure(servers.ours.url, ADD, '"sum":5'),
      sdk: () => measure(servers.sdk.url, ADD, '"sum":5'),
      bare: () => measure(servers.bare.url, ADD, '"a":2'),
    });
    row(
      `tools/call over HTTP, from ${generator}`,
      rates,
      "requests/s",
      `${times(rates.ours / rates.sdk)} the SDK, ${Math.round((100 * rates.ours) / rates.bare)}% of bare (target: 10x, or 75%)`,
    );
  }
  const peak = {
    ours: memoryOf(servers.ours.pid, "VmHWM"),
    sdk: memoryOf(servers.sdk.pid, "VmHWM"),
    bare: memoryOf(servers.bare.pid, "VmHWM"),
  };
  row(
    "Peak memory under that load",
    peak,
    "MB",
    `${Math.round((100 * peak.ours) / peak.sdk)}% of the SDK (target: at most 50%)`,
  );
  await Promise.all(Object.values(servers).map((each) => each.stop()));
}

export async function sizes(): Promise<void> {
  const megabyte = { name: "fill_1", arguments: { size: 1_000_000 } };
  for (const [what, tools, params, expected] of [
    ["A 1 MB result", 2, megabyte, "xxxx"],
    ["add among 10 tools", 10, ADD, '"sum":5'],
    ["add among 1,000 tools", 1000, ADD, '"sum":5'],
  ] as const) {
    const [a, b] = [await listening(ours(tools)), await listening(sdk(tools))];
    const rates = await sideBySide(3, {
      ours: () => load(a.url, params, expected, { seconds: 2 }),
      sdk: () => load(b.url, params, expected, { seconds: 2 }),
    });
    row(what, rates, "requests/s", `${times(rates.ours / rates.sdk)} the SDK`);
    await Promise.all([a.stop(), b.stop()]);
  }
}

export async function stdio(): Promise<void> {
  const firstReply = (command: string[]) => async () => {
    const began = performance.now();
    const child = start(command);
    child.stdin?.write(`${JSON.stringify(modernRequest(1, "tools/call", ADD))}\n`);
    await prints(child, /"sum":5/);
    const elapsed = performance.now() - began;
    child.stdin?.end();
    await once(child, "close");
    return elapsed;
  };
  const ms = await sideBySide(15, {
    library: firstReply(ours(1)),
    serve: firstReply([...SERVE, "--stdio"]),
    sdk: firstReply(sdk(1)),
    "node -e 0": () => runTime([process.execPath, "-e", "0"]),
  });
  row(
    "stdio, start to the first tools/call reply",
    ms,
    "ms",
    `${times(ms.sdk / ms.library)} and ${times(ms.sdk / ms.serve)} as fast as the SDK (target: 2x)`,
  );
  const clients = {
    ours: new McpClient(new StdioTransport([...SERVE, "--stdio"])),
    sdk: new McpClient(new StdioTransport(sdk(1))),
  };
  await timed(() => Promise.all([clients.ours.discover(), clients.sdk.discover()]));
  const rates = await sideBySide(3, {
    ours: () => callRate(() => clients.ours.request("tools/call", ADD), 32),
    sdk: () => callRate(() => clients.sdk.request("tools/call", ADD), 32),
  });
  row(
    "stdio calls to each server, from our client",
    rates,
    "calls/s",
    `${times(rates.ours / rates.sdk)} the SDK`,
  );
  await Promise.all([clients.ours.close(), clients.sdk.close()]);
}

export async function client(): Promise<void> {
  const running = await listening([...SERVE, "--http", "--port"]);
  const [command = "", ...args] = [...SERVE, "--stdio"];
  const transports = {
    HTTP: [new HttpTransport(running.url), new StreamableHTTPClientTransport(new URL(running.url))],
    stdio: [new StdioTransport([command, ...args]), new StdioClientTransport({ command, args })],
  } as const;
  for (const [kind, [ourTransport, theirTransport]] of Object.entries(transports)) {
    const mine = new McpClient(ourTransport);
    const theirs = new Client(
      { name: "bench", version: "1" },
      { versionNegotiation: { mode: "auto" } },
    );
    await theirs.connect(theirTransport);
    // After listing, both check each result against the tool's output schema.
    await Promise.all([mine.listTools(), theirs.listTools()]);
    const rates = await sideBySide(3, {
      ours: () => callRate(() => mine.request("tools/call", ADD), 32),
      sdk: () => callRate(() => theirs.callTool(ADD), 32),
    });
    row(
      `Each client on ${kind}, to our server`,
      rates,
      "calls/s",
      `${times(rates.ours / rates.sdk)} the SDK's client (target: 2x)`,
    );
    await Promise.all([mine.close(), theirs.close()]);
  }
  await running.stop();
}
