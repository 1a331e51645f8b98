import {
  type InputRequest,
  isInputRequired,
  type JsonObject,
  type JsonRpcRequest,
  type Result,
} from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

export const MAX_REQUESTS = 5;

export interface Client {
  /** Gives an id that this client has not used before. */
  nextId(): number;
  /** Gives the result of one request. Rejects if the server answers with an error. */
  send(request: JsonRpcRequest): Promise<Result>;
  /** Puts one question to the user. */
  answer(question: InputRequest): Promise<JsonObject>;
}

export async function requestUntilComplete(
  client: Client,
  method: string,
  params: JsonObject,
): Promise<Result> {
  return todo("send the request, and answer and retry until its result is complete");
}
