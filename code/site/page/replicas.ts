import { sessionEndpoint } from "../../lab/session-endpoint.ts";
import { LEGACY_VERSION } from "../../mcp/legacy/versions.ts";
import { mirrorHeaders, modernRequest } from "../../mcp/protocol/index.ts";
import { type FetchHandler, fetchHandler } from "../../mcp/server/index.ts";
import { createDemoServer } from "../../servers/demo-server.ts";
import { say } from "../wording.ts";
import { all, byId, fill, h } from "./dom.ts";

const words = say.replicas;
const TRAVEL_MS = 450;

const boxes = all(".replica");
let mode = "";
/** Undefined for one that is down. */
let replicas: (FetchHandler | undefined)[] = [];
let session: { id: string; holder: FetchHandler; at: number } | undefined;
let [last, answered, failed] = [-1, 0, 0];
let queue = Promise.resolve();

/** Each action waits for the one before it, so that the picture shows one request at a time. */
function inTurn(action: () => unknown): () => void {
  return () => {
    queue = queue.then(action).then(draw);
  };
}

export function start(): void {
  byId("modes").onchange = inTurn(restart);
  byId("send").onclick = inTurn(sendRequest);
  byId("reconnect").onclick = inTurn(openSession);
  for (const [at, toggle] of all(".replica button").entries()) {
    toggle.onclick = inTurn(() => {
      replicas[at] = replicas[at] ? undefined : newReplica();
    });
  }
  inTurn(restart)();
}

function newReplica(): FetchHandler {
  return fetchHandler(mode === "stateless" ? createDemoServer() : sessionEndpoint());
}

function restart(): void {
  mode = all<HTMLInputElement>("[name=mode]:checked")[0]?.value ?? "";
  replicas = boxes.map(newReplica);
  [session, last, answered, failed] = [undefined, -1, 0, 0];
  fill(byId("log"));
}

async function sendRequest(): Promise<void> {
  if (mode === "stateless") {
    const request = modernRequest(1, "tools/list", {});
    return void (await post(request, mirrorHeaders(request)));
  }
  if (!session) await openSession();
  if (session)
    await post(
      { method: "tools/list" },
      { "Mcp-Session-Id": session.id, "MCP-Protocol-Version": LEGACY_VERSION },
    );
}

async function openSession(): Promise<void> {
  session = undefined;
  const params = {
    protocolVersion: LEGACY_VERSION,
    capabilities: {},
    clientInfo: { name: "page", version: "1" },
  };
  const id = (await post({ method: "initialize", params }, {}))?.headers.get("Mcp-Session-Id");
  const holder = replicas[last];
  if (id && holder) session = { id, holder, at: last };
  draw();
}

async function post(
  message: { method: string; params?: object },
  headers: Record<string, string>,
): Promise<Response | undefined> {
  const inOrder = boxes.map((_box, step) => (last + 1 + step) % boxes.length);
  const at = [...(mode === "sticky" && session ? [session.at] : []), ...inOrder].find(
    (each) => replicas[each],
  );
  const [replica, box] = [replicas[at ?? -1], boxes[at ?? -1]];
  if (at === undefined || !replica || !box) return void log(words.allDown, false);

  last = at;
  await travel([byId("client"), byId("balancer"), box], "");
  const response = await replica(
    new Request("http://localhost/mcp", {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        Accept: "application/json, text/event-stream",
        ...headers,
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, ...message }),
    }),
  );
  const { error } = await response.json();
  await travel([box, byId("balancer"), byId("client")], error ? "failed" : "passed");
  log(
    words.step(
      message.method,
      words.replica(at + 1),
      `${response.status} ${error?.message ?? "OK"}`,
    ),
    !error,
  );
  return response;
}

async function travel(stops: HTMLElement[], className: string): Promise<void> {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  const frames = stops.map((stop) => {
    const { x, y, width, height } = stop.getBoundingClientRect();
    return { opacity: 1, left: `${x + width / 2}px`, top: `${y + height / 2}px` };
  });
  await Object.assign(byId("packet"), { className }).animate(frames, TRAVEL_MS).finished;
}

function log(text: string, isAnswered: boolean): void {
  if (isAnswered) answered += 1;
  else failed += 1;
  byId("log").prepend(
    h("li", { className: isAnswered ? "passed" : "failed" }, `${isAnswered ? "✓" : "✗"} ${text}`),
  );
}

function draw(): void {
  for (const [at, box] of boxes.entries()) {
    const replica = replicas[at];
    const state = replica === session?.holder ? words.holds : words.empty;
    box.classList.toggle("down", !replica);
    fill(box.querySelector("span") as Element, replica ? state : words.down);
    fill(box.querySelector("button") as Element, (replica ? words.kill : words.start)(at + 1));
  }
  byId("reconnect").hidden = mode === "stateless";
  fill(byId("tally"), words.tally(answered, failed));
}
