import type { Job } from "../../checker/runner/job.ts";
import type { JsonObject } from "../../mcp/protocol/messages.ts";

export type Order =
  | { kind: "check" | "serve"; job: Job }
  | { kind: "example"; job: Job; modules: string }
  | { kind: "request"; method: string; params: JsonObject };

/** The end of one order. `stopped` says why it has no value. */
export interface Report<Value = unknown> {
  value?: Value;
  stopped?: string;
  output: string;
}

/** A worker that is not computing sends this now and then. */
export const ALIVE = "alive";
export const ALIVE_EVERY_MS = 500;
