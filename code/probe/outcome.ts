import { isObject, type JsonObject } from "../mcp/protocol/index.ts";
import type { Exchange } from "./connection.ts";

/** A check returns if the rule holds, and throws one of these two if it does not or cannot tell. */
export class Broken extends Error {
  readonly exchange: Exchange | undefined;

  constructor(message: string, exchange?: Exchange) {
    super(message);
    this.exchange = exchange;
  }
}

export class NotTestable extends Error {}

export function demand(holds: unknown, message: string, exchange?: Exchange): asserts holds {
  if (!holds) throw new Broken(message, exchange);
}

export function need(precondition: unknown, reason: string): asserts precondition {
  if (!precondition) throw new NotTestable(reason);
}

/** These statuses come from a guard or a gateway, and say nothing about the rule. */
export function needAnswer({ status = 200, method }: Exchange): void {
  need(![401, 403, 429, 502, 503, 504].includes(status), `${method} got HTTP ${status}.`);
}

export function needResult(exchange: Exchange): JsonObject {
  const { result, method } = exchange;
  need(result && result.resultType !== "input_required", `${method} gave no complete result.`);
  return result;
}

export function demandError(
  exchange: Exchange,
  what: string,
  codes: number[],
  status?: number,
): void {
  needAnswer(exchange);
  const { error, result, failure } = exchange;
  const got = error
    ? `error ${error.code}`
    : result
      ? "a result"
      : `no response (${failure?.message})`;
  demand(
    error && codes.includes(error.code),
    `${what} got ${got}, not error ${codes[0]}.`,
    exchange,
  );
  const isRightStatus = status === undefined || (exchange.status ?? status) === status;
  demand(isRightStatus, `${what} got HTTP ${exchange.status}, not ${status}.`, exchange);
}

export function fieldsOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function isText(value: unknown): value is string {
  return typeof value === "string";
}
