import type { Service } from "./processes.ts";

/** The mistakes that a lab can put into a proxy's configuration. */
export interface Mistakes {
  buffering?: boolean;
  idleTimeoutSeconds?: number;
  healthPath?: string;
}

/** Starts a round-robin proxy on loopback. Each reply names its replica in SERVED_BY. */
export type StartProxy = (
  port: number,
  replicaPorts: number[],
  mistakes?: Mistakes,
) => Promise<Service>;

export const SERVED_BY = "x-served-by";

export async function isHealthy(port: number, path: string): Promise<boolean> {
  const signal = AbortSignal.timeout(2000);
  const response = await fetch(`http://127.0.0.1:${port}${path}`, { signal }).catch(
    () => undefined,
  );
  await response?.body?.cancel();
  return response?.ok ?? false;
}
