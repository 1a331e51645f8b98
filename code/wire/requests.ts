import { HttpTransport, type WireEvent } from "../mcp/client/index.ts";
import { type JsonObject, modernRequest, type Reply } from "../mcp/protocol/index.ts";
import type { Draft } from "./faults.ts";

export interface Requests {
  /** Requests that work as they are. Some need an earlier request first. */
  requests: Record<string, () => Promise<Draft>>;
  send(draft: Draft, onWire?: (event: WireEvent) => void): Promise<Reply>;
}

function draft(method: string, params?: JsonObject): Draft {
  return { method, params: modernRequest(0, method, params, { elicitation: {} }).params ?? {} };
}

/** What can be sent to the helpdesk at `url`, whose list of resources needs a second page. */
export function requestsTo(url: string, fetch?: (request: Request) => Promise<Response>): Requests {
  let id = 0;

  const send: Requests["send"] = async ({ method, params, headers }, onWire) => {
    const transport = new HttpTransport(url, {
      onWire,
      fetch: fetch && ((...args) => fetch(new Request(...args))),
    });
    id += 1;
    const sent = transport.request({ jsonrpc: "2.0", id, method, params }, { headers });
    return sent.finally(() => transport.close());
  };
  const resultOf = async (request: Draft) => (await send(request)).message.result ?? {};
  const openTicket = draft("tools/call", {
    name: "open_ticket",
    arguments: { title: "The printer jams" },
  });

  const requests: Requests["requests"] = {
    "Discover the server": async () => draft("server/discover"),
    "Call the tool open_ticket": async () => openTicket,
    "Get the second page of resources": async () => {
      const { nextCursor } = await resultOf(draft("resources/list"));
      return draft("resources/list", { cursor: nextCursor });
    },
    "Confirm the deletion of a ticket": async () => {
      const call = {
        name: "delete_ticket",
        arguments: (await resultOf(openTicket)).structuredContent,
      };
      const { requestState } = await resultOf(draft("tools/call", call));
      const inputResponses = { confirm: { action: "accept", content: { confirm: true } } };
      return draft("tools/call", { ...call, inputResponses, requestState });
    },
  };
  return { requests, send };
}
