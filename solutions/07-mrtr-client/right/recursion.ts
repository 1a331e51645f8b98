import {
  isInputRequired,
  type JsonObject,
  type Result,
} from "mcp-workbook/protocol";
import type { Client } from "../client.ts";

export const MAX_REQUESTS = 5;

export function requestUntilComplete(
  client: Client,
  method: string,
  original: JsonObject,
): Promise<Result> {
  async function round(params: JsonObject, left: number): Promise<Result> {
    const result = await client.send({
      jsonrpc: "2.0",
      id: client.nextId(),
      method,
      params,
    });
    if (result.resultType === undefined || result.resultType === "complete")
      return result;
    if (!isInputRequired(result) || left === 0)
      throw new Error("No complete result came");

    const inputResponses: JsonObject = {};
    for (const [key, question] of Object.entries(result.inputRequests ?? {})) {
      inputResponses[key] = await client.answer(question);
    }
    const retry = { ...original };
    if (Object.keys(inputResponses).length > 0)
      retry.inputResponses = inputResponses;
    if ("requestState" in result) retry.requestState = result.requestState;
    return round(retry, left - 1);
  }
  return round(original, MAX_REQUESTS - 1);
}
