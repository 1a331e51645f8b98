import { checkNumbers } from "../protocol/options.ts";
import { pause } from "../protocol/timers.ts";
import type { SubscriptionFilter } from "../protocol/types.ts";
import type { ListenOptions, McpClient } from "./client.ts";
import { ClientError, ServerError } from "./errors.ts";

export interface KeepListeningOptions extends ListenOptions {
  signal: AbortSignal;
  /** Called after each stream: with the error if it dropped, and with nothing if it ended cleanly. */
  onEnd?: (error?: unknown) => void;
  minDelayMs?: number;
  maxDelayMs?: number;
}

/** Listens until the signal aborts, opening a new stream whenever one ends. */
export async function keepListening(
  client: McpClient,
  filter: SubscriptionFilter,
  options: KeepListeningOptions,
): Promise<void> {
  checkNumbers(options, { minDelayMs: 1, maxDelayMs: 1 });
  const { signal, onEnd, minDelayMs = 250, maxDelayMs = 30_000 } = options;
  let delayMs = minDelayMs;
  while (!signal.aborted) {
    const openedAt = performance.now();
    try {
      await client.listen(filter, options);
      onEnd?.();
    } catch (error) {
      if (signal.aborted) return;
      if (!isTemporary(error)) throw error;
      onEnd?.(error);
    }
    // Retry quickly only if the stream stayed open for a while. An acknowledgement is not enough.
    if (performance.now() - openedAt > 4 * delayMs) delayMs = minDelayMs;
    // Jitter keeps all the clients of a restarted replica from coming back at once.
    await pause(delayMs * (0.5 + Math.random() / 2), signal);
    delayMs = Math.min(delayMs * 2, maxDelayMs);
  }
}

function isTemporary(error: unknown): boolean {
  if (!(error instanceof ClientError || error instanceof ServerError)) return false;
  const { status = 0 } = error;
  if (status === 429 || status >= 500) return true;
  return error instanceof ClientError && ["unreachable", "dropped", "timeout"].includes(error.kind);
}
