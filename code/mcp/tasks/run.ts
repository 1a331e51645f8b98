import { internalError, McpError } from "../protocol/errors.ts";
import type { ToolResult } from "../protocol/features.ts";
import type { InputRequest } from "../protocol/input.ts";
import type { JsonObject } from "../protocol/messages.ts";
import { after, pause } from "../protocol/timers.ts";
import type { RequestContext } from "../server/context.ts";
import { requireCapabilities } from "../server/rounds.ts";
import { checkResult } from "../server/tools.ts";
import { changed, failure, LOST, type StoredTask, type TaskStore } from "./store.ts";
import { isTerminal, type Task } from "./task.ts";

/** What a task's work gets. The request that started it has been answered already. */
export interface TaskContext {
  taskId: string;
  /** Aborts when the task is cancelled on any replica, or when it expires. */
  signal: AbortSignal;
  /** Sets the `statusMessage` that the client sees when it polls. */
  report(message: string): Promise<void>;
  /** Waits for the client's answers, under the same names. They come from the client, so check them. */
  ask<Name extends string>(requests: Record<Name, InputRequest>): Promise<Record<Name, JsonObject>>;
}

export type TaskWork<Structured = unknown> = (task: TaskContext) => Promise<ToolResult<Structured>>;

export interface RunSettings {
  store: TaskStore;
  leaseMs: number;
  onError(error: unknown): void;
}

// How often a replica looks in the store for a cancellation or an answer.
const LOOK_MS = 200;

/** One task, on the replica that does its work. Everything that it learns comes through the store. */
export class TaskRun {
  readonly #taskId: string;
  readonly #request: RequestContext;
  readonly #settings: RunSettings;
  readonly #stop = new AbortController();
  #questionCount = 0;

  constructor(taskId: string, request: RequestContext, settings: RunSettings) {
    this.#taskId = taskId;
    this.#request = request;
    this.#settings = settings;
  }

  /** Never rejects. */
  async run(work: TaskWork): Promise<void> {
    this.#keepLease();
    const { signal } = this.#stop;
    try {
      const result = await work({
        taskId: this.#taskId,
        signal,
        report: async (statusMessage) => void (await this.#change({ statusMessage })),
        ask: (requests) => this.#ask(requests),
      });
      if (this.#request.tool) checkResult(this.#request.tool, result);
      await this.#end({
        status: "completed",
        statusMessage: undefined,
        result: { resultType: "complete", ...result },
      });
    } catch (error) {
      // Work that was told to stop is expected to throw, and its task has ended already.
      if (signal.aborted) return;
      if (!(error instanceof McpError)) this.#settings.onError(error);
      const { code, message, data } = error instanceof McpError ? error : internalError();
      await this.#end(failure({ code, message, data }));
    }
  }

  /** For a replica that has to stop before the work is done. */
  abandon(): Promise<void> {
    return this.#end(LOST);
  }

  /** If the store cannot be written, the lease runs out, and the task then counts as failed. */
  async #end(change: Partial<Task>): Promise<void> {
    await this.#change(change).catch(this.#settings.onError);
    this.#stop.abort();
  }

  #change(change: Partial<Task>): Promise<StoredTask | undefined> {
    return this.#settings.store.update(this.#taskId, (stored) => changed(stored, change));
  }

  // #region lease
  async #keepLease(): Promise<void> {
    const { store, leaseMs } = this.#settings;
    const renew = (stored: StoredTask) => ({ ...stored, leaseUntil: Date.now() + leaseMs });
    let leaseUntil = Date.now() + leaseMs;
    // Once the lease has run out, other replicas call the task failed, so the work has to stop.
    const stopAtItsEnd = () => after(leaseUntil - Date.now(), () => this.#stop.abort());
    let cancelStop = stopAtItsEnd();
    while (await this.#wait()) {
      const isDue = leaseUntil - Date.now() < (leaseMs * 2) / 3;
      try {
        const stored = await (isDue ? store.update(this.#taskId, renew) : store.get(this.#taskId));
        if (!stored || isTerminal(stored.task) || stored.expiresAt <= Date.now()) break;
        leaseUntil = stored.leaseUntil;
        cancelStop();
        cancelStop = stopAtItsEnd();
      } catch {
        // The store may be back before the lease ends.
      }
    }
    cancelStop();
    this.#stop.abort();
  }
  // #endregion

  /** Gives false once the task has ended. */
  async #wait(): Promise<boolean> {
    await pause(Math.min(LOOK_MS, this.#settings.leaseMs / 4), this.#stop.signal);
    return !this.#stop.signal.aborted;
  }

  async #ask<Name extends string>(
    requests: Record<Name, InputRequest>,
  ): Promise<Record<Name, JsonObject>> {
    const { store } = this.#settings;
    requireCapabilities(Object.values(requests), this.#request.clientCapabilities);
    // No key is used twice in one task (TASK-8).
    const questions = Object.entries<InputRequest>(requests).map(([name, request]) => ({
      name,
      request,
      key: `${name}-${++this.#questionCount}`,
    }));
    if (questions.length === 0) return {} as Record<Name, JsonObject>;
    const added = Object.fromEntries(questions.map(({ key, request }) => [key, request]));
    await store.update(this.#taskId, (stored) =>
      changed(stored, {
        status: "input_required",
        inputRequests: { ...stored.task.inputRequests, ...added },
      }),
    );
    while (await this.#wait()) {
      // If the store stays unreachable, the lease runs out, which ends this loop.
      const { answers = {} } = (await store.get(this.#taskId).catch(() => undefined)) ?? {};
      if (!questions.every(({ key }) => Object.hasOwn(answers, key))) continue;
      return Object.fromEntries(questions.map(({ name, key }) => [name, answers[key]])) as never;
    }
    throw this.#stop.signal.reason;
  }
}
