import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type JsonObject,
  type JsonRpcRequest,
  mirrorHeaders,
  modernRequest,
} from "../../mcp/protocol/index.ts";
import { ownerKey } from "../../servers/helpdesk/store.ts";
import { temporaryFolder } from "../../system/folders.ts";
import { listening } from "../programs.ts";
import { median, memoryOf, row, start, stop, timed } from "./measure.ts";
import { server as compiled } from "./servers.ts";
import { WORKBOOK } from "./workspace.ts";

const SERVER = compiled("limits");

const call = (name: string, args: JsonObject, more = {}) =>
  modernRequest(1, "tools/call", { name, arguments: args, ...more });
const list = <Item>(length: number, make: (n: number) => Item) =>
  Array.from({ length }, (_, n) => make(n));
const nested = (levels: number): unknown => (levels === 0 ? 0 : [nested(levels - 1)]);
const logUri = (length: number): string => `logs://${"1-".repeat(length)}`.slice(0, length);

/** Each has a size that is just under its limit, and makes a request of any size. */
const INPUTS: Record<string, [under: number, make: (size: number) => JsonRpcRequest]> = {
  "Bytes, in one string with a pattern": [
    4_190_000,
    (size) => call("take", { words: `${"a".repeat(size)}!` }),
  ],
  "Values, in prices": [199_900, (size) => call("take", { prices: list(size, () => 19.99) })],
  "Bytes, in a forged requestState": [
    4_190_000,
    (size) => call("take", {}, { requestState: `s1.${"A".repeat(size)}` }),
  ],
  "Values, in unique objects": [
    66_600,
    (size) => call("take", { rows: list(size, (id) => ({ id })) }),
  ],
  "Values, in keys": [
    99_900,
    (size) => call("take", Object.fromEntries(list(size, (n) => [`k${n}`, 0]))),
  ],
  Nesting: [96, (size) => call("take", { deep: nested(size) })],
  "A URI that almost matches": [
    8192,
    (size) => modernRequest(1, "resources/read", { uri: logUri(size) }),
  ],
  "Watched URIs": [
    1000,
    (size) =>
      modernRequest(1, "subscriptions/listen", {
        notifications: { resourceSubscriptions: list(size, (n) => logUri(195) + n) },
      }),
  ],
};

/** Gives the start of the reply. */
async function post(
  url: string,
  request: JsonRpcRequest,
  body = Buffer.from(JSON.stringify(request)),
) {
  const headers = { "Content-Type": "application/json", ...mirrorHeaders(request) };
  const outgoing = httpRequest(url, { method: "POST", headers }).on("error", () => {});
  const [response] = await once(outgoing.end(body), "response");
  if (request.method !== "subscriptions/listen") return text(response);
  return String((await once(response, "data").finally(() => response.destroy()))[0]);
}

/** Runs the work while a second caller asks again and again. Gives both times. */
async function besideSecondCaller(url: string, work: () => Promise<unknown>) {
  let isDone = false;
  let longest = 0;
  const running = timed(work).finally(() => {
    isDone = true;
  });
  while (!isDone)
    longest = Math.max(longest, await timed(() => post(url, modernRequest(1, "tools/list"))));
  return { ms: await running, secondCaller: longest };
}

export async function limits(): Promise<void> {
  for (const [name, [under, make]] of Object.entries(INPUTS)) {
    const server = await listening(SERVER);
    await post(server.url, make(10));
    for (const share of [0.01, 0.1, 1, 1.1]) {
      const request = make(Math.ceil(under * share));
      const body = Buffer.from(JSON.stringify(request));
      const before = memoryOf(server.pid, "VmHWM");
      let reply = "";
      const runs = [];
      for (let run = 0; run < 5; run++) {
        runs.push(
          await besideSecondCaller(server.url, async () => {
            reply = await post(server.url, request, body);
          }),
        );
      }
      const figures = {
        time: median(runs.map(({ ms }) => ms)),
        "second caller": median(runs.map(({ secondCaller }) => secondCaller)),
        "more MB": memoryOf(server.pid, "VmHWM") - before,
      };
      row(
        `${name}, ${share} of the limit`,
        figures,
        "ms",
        share > 1 ? JSON.parse(reply).error.message : "",
      );
    }
    await server.stop();
  }
}

/** A data folder with one ticket of 10 MB, which is more than a new ticket can hold. */
function largeTicket(): { flags: string[]; read: JsonRpcRequest } {
  const ticketId = crypto.randomUUID();
  const data = temporaryFolder();
  const folder = join(data, "tickets", ownerKey("anonymous"), ticketId);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "ticket.json"), '{"title":"Large"}');
  for (let n = 0; n < 100; n++)
    writeFileSync(join(folder, `note-${n}.json`), `"${"x".repeat(100_000)}"`);
  return {
    flags: ["serve", "--server", "helpdesk", "--data", data],
    read: call("get_ticket", { ticketId }),
  };
}

export async function stalledReaders(): Promise<void> {
  const { flags, read } = largeTicket();
  const give = call("give", { size: 10_000_000 });
  for (const [what, http, stdio, request] of [
    ["a result of 10 MB", SERVER, SERVER, give],
    [
      "a ticket of 10 MB",
      [...WORKBOOK, ...flags, "--http", "--port"],
      [...WORKBOOK, ...flags, "--stdio"],
      read,
    ],
  ] as const) {
    const server = await listening([...http]);
    const body = JSON.stringify(request);
    const headers = {
      Host: "localhost",
      "Content-Type": "application/json",
      "Content-Length": body.length,
      ...mirrorHeaders(request),
    };
    const head = Object.entries(headers)
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join("");
    const sockets = list(20, () => connect(server.port, "127.0.0.1").on("error", () => {}));
    for (const socket of sockets)
      socket.write(`POST /mcp HTTP/1.1\r\n${head}\r\n${body}`.repeat(10));
    const { secondCaller } = await besideSecondCaller(
      server.url,
      async () => void (await sleep(6000)),
    );
    const peak = memoryOf(server.pid, "VmHWM");
    row(
      `20 connections ask 10 times for ${what}, and never read`,
      { peak },
      "MB",
      `a second caller waited ${Math.round(secondCaller)} ms at most (target: under 400 MB)`,
    );
    for (const socket of sockets) socket.destroy();
    await server.stop();

    const child = start(stdio);
    child.stdin?.write(list(200, (id) => `${JSON.stringify({ ...request, id })}\n`).join(""));
    await sleep(6000);
    row(`200 such requests on stdio, never read`, { peak: memoryOf(child.pid, "VmHWM") }, "MB");
    await stop(child);
  }
}
