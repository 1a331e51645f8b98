import { randomUUID } from "node:crypto";
import { ErrorCode, McpError } from "../protocol/errors.ts";
import type { InputRequest } from "../protocol/input.ts";
import type { JsonObject, JsonRpcResponse } from "../protocol/messages.ts";
import type { Exchange } from "../server/endpoint.ts";

const ANSWER_TIMEOUT_MS = 10 * 60_000;

/**
 * Requests from the server to a legacy client. The answer has to reach the process that asked,
 * which is the very cost that multi round-trip requests removed.
 */
export class Questions {
  readonly #waiting = new Map<unknown, { callerId?: string; settle(r?: JsonRpcResponse): void }>();

  ask(question: InputRequest, exchange: Exchange): Promise<JsonObject> {
    const id = randomUUID();
    const { signal } = exchange.cancellation;
    return new Promise((resolve, reject) => {
      const giveUp = (): void => settle();
      const timer = setTimeout(giveUp, ANSWER_TIMEOUT_MS).unref();
      const settle = (response?: JsonRpcResponse): void => {
        clearTimeout(timer);
        signal.removeEventListener("abort", giveUp);
        this.#waiting.delete(id);
        if (response?.result) resolve(response.result);
        else reject(new McpError(ErrorCode.InvalidParams, `No answer came to ${question.method}`));
      };
      if (signal.aborted) return giveUp();
      signal.addEventListener("abort", giveUp);
      this.#waiting.set(id, { callerId: exchange.caller?.id, settle });
      exchange.send({ jsonrpc: "2.0", id, ...question });
    });
  }

  answer(response: JsonRpcResponse, { caller }: Exchange): boolean {
    const waiting = this.#waiting.get(response.id);
    if (!waiting || waiting.callerId !== caller?.id) return false;
    waiting.settle(response);
    return true;
  }
}
