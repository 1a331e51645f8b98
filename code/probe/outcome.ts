import { isObject, type JsonObject } from "../mcp/protocol/index.ts";
import type { Attempt } from "./connection.ts";

/** A check returns if the rule holds, and throws one of these two if it does not or cannot tell. */
export class Broken extends Error {
  readonly attempt: Attempt | undefined;

  constructor(message: string, attempt?: Attempt) {
    super(message);
    this.attempt = attempt;
  }
}

export class NotTestable extends Error {}

export function failUnless(holds: unknown, message: string, attempt?: Attempt): asserts holds {
  if (!holds) throw new Broken(message, attempt);
}

export function skipUnless(precondition: unknown, reason: string): asserts precondition {
  if (!precondition) throw new NotTestable(reason);
}

/** These statuses come from a guard or a gateway, and say nothing about the rule. */
export function skipIfBlocked({ status = 200, method }: Attempt): void {
  skipUnless(![401, 403, 429, 502, 503, 504].includes(status), `${method} got HTTP ${status}.`);
}

export function resultOrSkip(attempt: Attempt): JsonObject {
  const { result, method } = attempt;
  skipUnless(
    result && result.resultType !== "input_required",
    `${method} gave no complete result.`,
  );
  return result;
}

export function expectError(
  attempt: Attempt,
  what: string,
  codes: number[],
  status?: number,
): void {
  skipIfBlocked(attempt);
  const { error, result, failure } = attempt;
  const got = error
    ? `error ${error.code}`
    : result
      ? "a result"
      : `no response (${failure?.message})`;
  failUnless(
    error && codes.includes(error.code),
    `${what} got ${got}, not error ${codes[0]}.`,
    attempt,
  );
  const isRightStatus = status === undefined || (attempt.status ?? status) === status;
  failUnless(isRightStatus, `${what} got HTTP ${attempt.status}, not ${status}.`, attempt);
}

export function fieldsOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function isText(value: unknown): value is string {
  return typeof value === "string";
}
