import { inspect } from "node:util";
import { formatJson } from "../../terminal/json.ts";

interface Evidence {
  sent: string;
  received: string;
}

let latest: Evidence | undefined;

export function clearEvidence(): void {
  latest = undefined;
}

export function latestEvidence(): Evidence | undefined {
  return latest;
}

/** Notes an exchange. If the check fails, the learner is shown the last one. */
export function record(sent: unknown, received: unknown): void {
  const text = (value: unknown): string => (typeof value === "string" ? value : show(value));
  latest = { sent: text(sent), received: text(received) };
}

/** Calls one of the learner's functions, and notes the call and what came of it. */
export function tried<Args extends unknown[], Value>(
  action: (...args: Args) => Value,
  ...args: Args
): Value {
  const call = `${action.name}(${args.map(show).join(", ")})`;
  const threw = (error: unknown): never => {
    record(call, `threw ${error}`);
    throw error;
  };
  const returned = <T>(value: T): T => {
    record(call, show(value));
    return value;
  };
  record(call, "(nothing yet)");
  try {
    const value = action(...args);
    return value instanceof Promise ? (value.then(returned, threw) as Value) : returned(value);
  } catch (error) {
    return threw(error);
  }
}

export function show(value: unknown): string {
  return isPlainData(value, 20)
    ? formatJson(value, 66)
    : inspect(value, { depth: 4, breakLength: 66 });
}

function isPlainData(value: unknown, depth: number): boolean {
  if (typeof value !== "object") {
    return ["string", "boolean"].includes(typeof value) || Number.isFinite(value);
  }
  if (value === null) return true;
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && depth > 0 && Object.values(value).every((item) => isPlainData(item, depth - 1));
}
