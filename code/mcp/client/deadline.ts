import { ClientError } from "./errors.ts";

/** Aborts one request when its time is up, or when its caller's signal does (CAN-6). */
export class Deadline extends AbortController {
  readonly #method: string;
  readonly #timer: NodeJS.Timeout;
  readonly #cap: NodeJS.Timeout | undefined;

  /** `maxMs` is how far progress can extend the time. */
  constructor(method: string, ms: number, maxMs?: number) {
    super();
    this.#method = method;
    this.#timer = this.#expireAfter(ms);
    if (maxMs !== undefined) this.#cap = this.#expireAfter(Math.max(ms, maxMs));
  }

  /** This makes a deadline a listener for the caller's own signal. */
  handleEvent({ target }: Event): void {
    this.abort((target as AbortSignal).reason);
  }

  extend(): void {
    this.#timer.refresh();
  }

  acknowledge(): void {
    if (this.#method === "subscriptions/listen") this.clear();
  }

  clear(): void {
    clearTimeout(this.#timer);
    clearTimeout(this.#cap);
  }

  #expireAfter(ms: number): NodeJS.Timeout {
    return setTimeout(
      () => this.abort(new ClientError("timeout", `No answer to ${this.#method} in ${ms} ms`)),
      ms,
    );
  }
}
