import { ClientError, type McpClient, ServerError } from "mcp-workbook/client";
import type { SubscriptionFilter } from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

export type Ending = "closed" | "dropped";

export interface Clock {
  /** In milliseconds. */
  now(): number;
  /** Resolves after `ms`, or as soon as the signal aborts. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
  /** From 0 up to 1, like Math.random. */
  random(): number;
}

export interface WatchOptions {
  signal: AbortSignal;
  clock: Clock;
  /** Makes the dashboard read the watched resources again. */
  refresh: () => void;
  onEnd: (ending: Ending) => void;
}

const MIN_DELAY_MS = 500;
const MAX_DELAY_MS = 10_000;
const STABLE_MS = 30_000;

export async function watch(
  client: Pick<McpClient, "listen">,
  filter: SubscriptionFilter,
  { signal, clock, refresh, onEnd }: WatchOptions,
): Promise<void> {
  return todo("listen, and listen again whenever the stream ends");
}

/** Whether the same request might work later. */
function isTemporary(error: unknown): boolean {
  if (!(error instanceof ClientError || error instanceof ServerError)) {
    return false;
  }
  const { status = 0 } = error;
  if (status === 429 || status >= 500) return true;
  const kinds = ["unreachable", "dropped", "timeout"];
  return error instanceof ClientError && kinds.includes(error.kind);
}
