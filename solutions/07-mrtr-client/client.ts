import {
  type InputRequest,
  isInputRequired,
  type JsonObject,
  type JsonRpcRequest,
  type Result,
} from "mcp-workbook/protocol";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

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
  // <solution>
  let nextParams = params;
  for (let sent = 1; ; sent++) {
    const id = client.nextId();
    const result = await client.send({
      jsonrpc: "2.0",
      id,
      method,
      params: nextParams,
    });
    if (!isInputRequired(result)) {
      const { resultType = "complete" } = result;
      if (resultType === "complete") return result;
      throw new Error(`Unknown resultType: ${resultType}`);
    }
    if (sent === MAX_REQUESTS)
      throw new Error(`Input is still required after ${sent} requests`);

    const answers: [string, JsonObject][] = [];
    for (const [key, question] of Object.entries(result.inputRequests ?? {})) {
      answers.push([key, await client.answer(question)]);
    }
    // Built from the original params, so that nothing is left over from an earlier round.
    nextParams = {
      ...params,
      inputResponses:
        answers.length > 0 ? Object.fromEntries(answers) : undefined,
      requestState: result.requestState,
    };
  }
  // <stub>
  //| return todo("send the request, and answer and retry until its result is complete");
  // </solution>
}
