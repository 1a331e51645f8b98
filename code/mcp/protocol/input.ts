import { isObject, type JsonObject } from "./messages.ts";
import type { ClientCapabilities } from "./types.ts";

export interface FormRequest<Schema = JsonObject> {
  method: "elicitation/create";
  params: { mode?: "form"; message: string; requestedSchema: Schema };
}

export interface UrlRequest {
  method: "elicitation/create";
  params: { mode: "url"; message: string; url: string };
}

export interface DeprecatedRequest {
  method: "sampling/createMessage" | "roots/list";
  params?: JsonObject;
}

export type InputRequest = FormRequest | UrlRequest | DeprecatedRequest;

export type ElicitResult<Content = JsonObject> =
  { action: "accept"; content: Content } | { action: "decline" | "cancel"; content?: undefined };

export type InputRequiredResult = {
  resultType: "input_required";
  inputRequests?: Record<string, InputRequest>;
  requestState?: string;
};

export function isInputRequired(result: unknown): result is InputRequiredResult {
  return isObject(result) && result.resultType === "input_required";
}

/** What the client would have to declare before it may be sent this request (MRTR-4). */
export function missingCapability(
  request: InputRequest,
  declared: ClientCapabilities,
): ClientCapabilities | undefined {
  if (request.method === "elicitation/create") {
    const { elicitation } = declared;
    if (request.params.mode === "url") {
      return elicitation?.url ? undefined : { elicitation: { url: {} } };
    }
    if (!isObject(elicitation)) return { elicitation: {} };
    // An empty object means form mode (ELI-1).
    return elicitation.form || !elicitation.url ? undefined : { elicitation: { form: {} } };
  }
  if (request.method === "roots/list") return declared.roots ? undefined : { roots: {} };
  if (request.params?.tools && !declared.sampling?.tools) return { sampling: { tools: {} } };
  return declared.sampling ? undefined : { sampling: {} };
}
