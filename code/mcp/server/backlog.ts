// Text that a client has not read yet stays in our memory. This file keeps that memory bounded.
import { limitExceeded } from "./limits.ts";
import type { Outbox } from "./outbox.ts";

// A reader with less unread text than this is never dropped, however slow it is.
const LITTLE = 64 * 1024;
const SWEEP_MS = 50;
// For how many sweeps in a row a reader may read nothing. It gets fewer when memory is short.
const PATIENCE = { usual: 600, overItsLimit: 60, othersWait: 20, serverIsFull: 3 };
// What all readers together may leave unread, in multiples of one reader's limit.
const CROWDED = 2;
const FULL = 4;
const MAX_HELD_BACK = 1000;

/** The readers of one server that are behind. It drops those that have stopped reading. */
export class Backlog {
  readonly maxQueued: number;
  readonly #behind = new Set<Outbox>();
  /** Requests that have not been started, because too much is unread. */
  readonly #heldBack = new Set<{ outbox: Outbox; start(): void }>();
  #sweeping: ReturnType<typeof setInterval> | undefined;

  constructor(maxQueued: number) {
    this.maxQueued = maxQueued;
  }

  add(outbox: Outbox): void {
    this.#behind.add(outbox);
    // We count sweeps instead of seconds, so that a reader is not dropped because we were busy.
    this.#sweeping ??= setInterval(() => this.#sweep(), SWEEP_MS);
  }

  remove(outbox: Outbox): boolean {
    return this.#behind.delete(outbox);
  }

  /** While large replies on a topic go unread, new requests on it wait. Other requests do not. */
  turnOf(outbox: Outbox): Promise<void> | undefined {
    if (!this.#isCrowded(outbox.topic)) return undefined;
    if (this.#heldBack.size >= MAX_HELD_BACK)
      throw limitExceeded(`${MAX_HELD_BACK} waiting requests`);
    return new Promise((start) => this.#heldBack.add({ outbox, start }));
  }

  #unread(topic?: string): number {
    let total = 0;
    for (const outbox of this.#behind) {
      if (topic === undefined || outbox.topic === topic) total += outbox.waiting;
    }
    return total;
  }

  #isCrowded(topic: string): boolean {
    return this.#behind.size > 0 && this.#unread(topic) > CROWDED * this.maxQueued;
  }

  #sweep(): void {
    let total = this.#unread();
    for (const outbox of this.#behind) {
      outbox.idleSweeps += 1;
      if (outbox.idleSweeps <= this.#patienceWith(outbox, total)) continue;
      total -= outbox.waiting;
      outbox.drop();
    }
    this.#startOneOnEachTopic();
    if (this.#behind.size > 0 || this.#heldBack.size > 0) return;
    clearInterval(this.#sweeping);
    this.#sweeping = undefined;
  }

  #patienceWith({ waiting }: Outbox, total: number): number {
    if (waiting <= LITTLE) return PATIENCE.usual;
    if (total > FULL * this.maxQueued) return PATIENCE.serverIsFull;
    if (this.#heldBack.size > 0) return PATIENCE.othersWait;
    return waiting > this.maxQueued ? PATIENCE.overItsLimit : PATIENCE.usual;
  }

  /** One at a time, because we learn the size of a reply only when it has been made. */
  #startOneOnEachTopic(): void {
    const seen = new Set<string>();
    for (const request of this.#heldBack) {
      const { topic, isClosed } = request.outbox;
      const mayStart = !seen.has(topic) && !this.#isCrowded(topic);
      if (!isClosed) seen.add(topic);
      if (!mayStart && !isClosed) continue;
      this.#heldBack.delete(request);
      request.start();
    }
  }
}
