import { ClientError, type McpClient, ServerError } from "mcp-workbook/client";
import type { SubscriptionFilter } from "mcp-workbook/protocol";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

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
  // <solution>
  let delayMs = MIN_DELAY_MS;
  while (!signal.aborted) {
    const openedAt = clock.now();
    let ending: Ending = "closed";
    try {
      // From the acknowledgement on, no change is missed. So read then.
      await client.listen(filter, {
        signal,
        onAcknowledged: refresh,
        onNotification: refresh,
      });
    } catch (error) {
      if (signal.aborted) return;
      if (!isTemporary(error)) throw error;
      ending = "dropped";
    }
    onEnd(ending);
    // A server can acknowledge and fail at once, so only time shows health.
    if (clock.now() - openedAt >= STABLE_MS) delayMs = MIN_DELAY_MS;
    await clock.sleep(delayMs * (0.5 + clock.random() / 2), signal);
    delayMs = Math.min(delayMs * 2, MAX_DELAY_MS);
  }
  // <stub>
  //| return todo("listen, and listen again whenever the stream ends");
  // </solution>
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
