import { after, onAbort } from "../protocol/timers.ts";
import { ClientError } from "./errors.ts";

/** Aborts one request when its time is up, or when its caller's signal does (CAN-6). */
export class Deadline {
  readonly #controller = new AbortController();
  readonly #awaited: string;
  readonly #stopListening: (() => void) | undefined;
  #stopTimer: (() => void) | undefined;

  /** `awaited` names the request in the timeout's message. */
  constructor(awaited: string, ms: number, callerSignal?: AbortSignal) {
    this.#awaited = awaited;
    this.#stopListening =
      callerSignal && onAbort(callerSignal, () => this.#controller.abort(callerSignal.reason));
    this.restart(ms);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Gives the request `ms` from now, or no limit for `Infinity`. The message reports `limitMs`. */
  restart(ms: number, limitMs = ms): void {
    this.#stopTimer?.();
    this.#stopTimer = after(ms, () => {
      const message = `No answer to ${this.#awaited} in ${limitMs} ms`;
      this.#controller.abort(new ClientError("timeout", message));
    });
  }

  clear(): void {
    this.#stopTimer?.();
    this.#stopListening?.();
  }
}
