import { setTimeout as sleep } from "node:timers/promises";
import { keepListening, McpClient } from "../mcp/client/index.ts";
import { TICKET_URI } from "../servers/helpdesk/store.ts";
import type { Cluster } from "./cluster.ts";
import { callTool, send } from "./requests.ts";

const WORKERS = 8;
const LISTENERS = 8;
const MAX_CALLS = 1_000_000;
const MAX_MS = 300_000;

/** Callers that write notes, and listeners that watch one ticket, until they are told to stop. */
export class Load {
  calls = 0;
  readonly failures: { summary: string; sentAt: number }[] = [];
  /** The index of the replica that served each call. */
  readonly served: number[] = [];
  readonly listeners = { cleanEnds: 0, drops: 0 };
  readonly #cluster: Cluster;
  readonly #acknowledged = new Map<string, string[]>();
  readonly #heard = new Set<number>();
  readonly #stopCalls = new AbortController();
  readonly #stopListening = new AbortController();
  #workers: Promise<unknown> = Promise.resolve();
  #watched = "";

  private constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  static async start(cluster: Cluster): Promise<Load> {
    const load = new Load(cluster);
    load.#watched = await load.#openTicket();
    await Promise.all(Array.from({ length: LISTENERS }, (_, index) => load.#listen(index)));
    load.#workers = Promise.all(Array.from({ length: WORKERS }, () => load.#work()));
    return load;
  }

  /** Stops the callers, and compares what was acknowledged with what is stored. */
  async audit(): Promise<{ writes: number; lost: number; doubled: number }> {
    this.#stopCalls.abort();
    await this.#workers;
    const totals = { writes: 0, lost: 0, doubled: 0 };
    const transport = this.#cluster.transport();
    for (const [ticketId, acknowledged] of this.#acknowledged) {
      const { result } = await callTool(transport, "get_ticket", { ticketId });
      const { notes = [] } = (result?.structuredContent ?? {}) as { notes?: string[] };
      const stored = new Set(notes);
      totals.writes += acknowledged.length;
      totals.lost += acknowledged.filter((note) => !stored.has(note)).length;
      totals.doubled += notes.length - stored.size;
    }
    return totals;
  }

  /** Changes the watched ticket until all listeners hear of it. Gives how many did, of how many. */
  async rollCall(): Promise<[number, number]> {
    const transport = this.#cluster.transport();
    this.#heard.clear();
    for (let tries = 0; tries < 100 && this.#heard.size < LISTENERS; tries++) {
      await callTool(transport, "add_note", { ticketId: this.#watched, note: "Is anyone there?" });
      await sleep(100);
    }
    this.#stopListening.abort();
    return [this.#heard.size, LISTENERS];
  }

  async #openTicket(): Promise<string> {
    const { result } = await callTool(this.#cluster.transport(), "open_ticket", {
      title: "Under load",
    });
    if (!result) throw new Error("The cluster could not open a ticket");
    return (result.structuredContent as { ticketId: string }).ticketId;
  }

  #listen(index: number): Promise<void> {
    const filter = { resourceSubscriptions: [TICKET_URI + this.#watched] };
    return new Promise((resolve, reject) => {
      keepListening(new McpClient(this.#cluster.transport()), filter, {
        signal: this.#stopListening.signal,
        onAcknowledged: () => resolve(),
        onNotification: () => this.#heard.add(index),
        onEnd: (error) => this.listeners[error ? "drops" : "cleanEnds"]++,
      }).catch(reject);
    });
  }

  async #work(): Promise<void> {
    const transport = this.#cluster.transport();
    const ticketId = await this.#openTicket();
    const acknowledged: string[] = [];
    this.#acknowledged.set(ticketId, acknowledged);
    const deadline = performance.now() + MAX_MS;
    for (let turn = 0; !this.#stopCalls.signal.aborted && this.calls < MAX_CALLS; turn++) {
      const sentAt = performance.now();
      if (sentAt > deadline) return;
      const note = turn % 4 === 0 ? `Note ${turn}` : undefined;
      const { ok, summary, headers } = await (note
        ? callTool(transport, "add_note", { ticketId, note })
        : send(transport, "resources/read", { uri: "help://articles/printer/errors" }));
      this.calls += 1;
      this.served.push(this.#cluster.servedBy(headers));
      if (!ok) this.failures.push({ summary, sentAt });
      else if (note) acknowledged.push(note);
    }
  }
}
