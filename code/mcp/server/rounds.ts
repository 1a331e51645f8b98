import { ErrorCode, invalidParams, McpError } from "../protocol/errors.ts";
import { targetOf } from "../protocol/headers.ts";
import {
  type ElicitResult,
  type FormRequest,
  type InputRequest,
  type InputRequiredResult,
  missingCapability,
} from "../protocol/input.ts";
import { canonicalJson } from "../protocol/json.ts";
import { isObject, type JsonObject, type JsonRpcRequest } from "../protocol/messages.ts";
import { compileSchema, compileSchemaOf } from "../protocol/schema.ts";
import type { ClientCapabilities } from "../protocol/types.ts";
import type { Caller } from "./endpoint.ts";
import type { ObjectSchema } from "./schema-types.ts";
import type { Sealer } from "./seal.ts";

/** One round of a multi round-trip request: what we asked last time, and what came back. */
export interface Round {
  asked: string[];
  state: unknown;
  responses: Record<string, JsonObject | undefined>;
}

interface Call {
  request: JsonRpcRequest;
  caller: Caller | undefined;
  clientCapabilities: ClientCapabilities;
}

export const FIRST_ROUND: Round = { asked: [], state: undefined, responses: Object.freeze({}) };

export function form<const Schema extends ObjectSchema>(
  message: string,
  requestedSchema: Schema,
): FormRequest<Schema> {
  return { method: "elicitation/create", params: { mode: "form", message, requestedSchema } };
}

export function askFor(
  requests: Record<string, InputRequest>,
  state: unknown,
  call: Call,
  sealer: Sealer,
): InputRequiredResult {
  requireCapabilities(Object.values(requests), call.clientCapabilities);
  const asked = Object.keys(requests);
  for (const [key, { params }] of Object.entries(requests)) {
    // Checked now, so that no user fills in a form whose answer we could not read.
    const schema = params && "requestedSchema" in params && params.requestedSchema;
    if (schema) compileSchemaOf(`The form ${key}`, schema as JsonObject, "content");
  }
  return {
    resultType: "input_required",
    inputRequests: asked.length > 0 ? requests : undefined,
    requestState: sealer.seal({ asked, state, client: call.caller?.clientId }, bindingOf(call)),
  };
}

export function requireCapabilities(requests: InputRequest[], declared: ClientCapabilities): void {
  const missing = requests.flatMap((request) => missingCapability(request, declared) ?? []);
  if (missing.length === 0) return;
  const requiredCapabilities: ClientCapabilities = {};
  for (const [name, modes] of missing.flatMap(Object.entries)) {
    const capability = name as keyof ClientCapabilities;
    requiredCapabilities[capability] = { ...requiredCapabilities[capability], ...modes };
  }
  // An empty object means form mode, but only while it names no other mode (ELI-1).
  const { elicitation } = requiredCapabilities;
  const lacksForms = missing.some((one) => one.elicitation && !one.elicitation.url);
  if (elicitation?.url && lacksForms) elicitation.form = {};
  throw new McpError(
    ErrorCode.MissingRequiredClientCapability,
    `This request needs the client capability ${Object.keys(requiredCapabilities).join(", ")}`,
    { data: { requiredCapabilities } },
  );
}

// #region binding
/** State opens only for the caller and the request that it was sealed for. */
function bindingOf({ request, caller }: Call): string {
  const args = request.params?.arguments ?? {};
  return canonicalJson([caller?.id, request.method, targetOf(request), args]);
}
// #endregion

export function readRound(call: Call, sealer: Sealer): Round {
  const { inputResponses, requestState } = call.request.params ?? {};
  if (inputResponses === undefined && requestState === undefined) return FIRST_ROUND;

  const answers = inputResponses === undefined ? {} : inputResponses;
  if (!isObject(answers) || !Object.values(answers).every(isObject)) {
    throw invalidParams("inputResponses must map each key to an object");
  }
  const responses = answers as Round["responses"];
  if (requestState === undefined) return { ...FIRST_ROUND, responses };

  const opened = typeof requestState === "string" && sealer.open(requestState, bindingOf(call));
  // The answer has to come through the same client program that got the question (ELI-9).
  const { asked, state, client = call.caller?.clientId } = Object(opened);
  if (!opened || client !== call.caller?.clientId) {
    throw invalidParams("requestState is altered, expired or from another request");
  }
  return { asked, state, responses };
}

export function readAnswer(
  round: Round,
  key: string,
  schema: JsonObject,
): ElicitResult | undefined {
  // Anyone can send an answer. Only the sealed state proves that we asked the question.
  const response = round.asked.includes(key) ? round.responses[key] : undefined;
  if (response === undefined) return undefined;
  const { action, content = {} } = response;
  if (action === "decline" || action === "cancel") return { action };
  if (action !== "accept") throw invalidParams('action must be "accept", "decline" or "cancel"');
  const fault = compileSchema(schema, "content")(content);
  return fault === undefined ? { action, content: content as JsonObject } : undefined;
}
