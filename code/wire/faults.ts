import type { SendOptions } from "../mcp/client/index.ts";
import {
  ErrorCode,
  type JsonObject,
  MetaKey,
  metaOf,
  PROTOCOL_VERSION,
  type Reply,
} from "../mcp/protocol/index.ts";

export interface Draft {
  method: string;
  params: JsonObject;
  headers?: SendOptions["headers"];
}

export interface Fault {
  key: string;
  name: string;
  rule: string;
  explanation: string;
  /** The parameter that the request has to have for this fault to apply. */
  needs?: string;
  apply(draft: Draft): Draft;
}

/** A reply that the learner can predict. */
export interface Outcome {
  name: string;
  status: number;
  code: number | undefined;
}

export const OUTCOMES: Outcome[] = [
  { name: "200, with a result", status: 200, code: undefined },
  { name: "200, with error -32602 (invalid params)", status: 200, code: ErrorCode.InvalidParams },
  { name: "400, with error -32602 (invalid params)", status: 400, code: ErrorCode.InvalidParams },
  { name: "400, with error -32020 (header mismatch)", status: 400, code: ErrorCode.HeaderMismatch },
  {
    name: "400, with error -32022 (unsupported version)",
    status: 400,
    code: ErrorCode.UnsupportedProtocolVersion,
  },
];

/** Changes one character of a parameter. */
function alter(name: string): Fault["apply"] {
  return (draft) => {
    const text = String(draft.params[name]);
    const altered = text.slice(0, 5) + (text[5] === "A" ? "B" : "A") + text.slice(6);
    return { ...draft, params: { ...draft.params, [name]: altered } };
  };
}

export const FAULTS: Fault[] = [
  {
    key: "n",
    name: "nothing",
    rule: "META-1",
    explanation: "The request carries all that the server needs, so it is served.",
    apply: (draft) => draft,
  },
  {
    key: "m",
    name: "drop _meta",
    rule: "META-2",
    explanation:
      "The version header is still there, but it only mirrors the body. With no session to " +
      "remember a version or capabilities, the request is malformed.",
    apply: ({ method, params: { _meta, ...params } }) => {
      return { method, params, headers: { "MCP-Protocol-Version": PROTOCOL_VERSION } };
    },
  },
  {
    key: "v",
    name: "an old version",
    rule: "VER-1",
    explanation:
      "The header and the body agree, and the request is well formed. The server does not " +
      "speak that version, and lists the ones that it does, so that the client can retry.",
    apply: ({ method, params }) => {
      const _meta = { ...metaOf(params), [MetaKey.protocolVersion]: "2025-11-25" };
      return { method, params: { ...params, _meta } };
    },
  },
  {
    key: "h",
    name: "a wrong header",
    rule: "HDR-3",
    explanation:
      "A gateway would route or authorize by Mcp-Method, and the server would run the body's " +
      "method. If the two could differ, the gateway could be fooled.",
    apply: (draft) => ({ ...draft, headers: { "Mcp-Method": "prompts/list" } }),
  },
  {
    key: "c",
    name: "an altered cursor",
    rule: "PAGE-3",
    needs: "cursor",
    explanation:
      "One character changed, so the cursor's signature no longer fits. The spec sets no HTTP " +
      "status for this error, and this server uses 200.",
    apply: alter("cursor"),
  },
  {
    key: "s",
    name: "altered state",
    rule: "MRTR-7",
    needs: "requestState",
    explanation:
      "One character changed, so the seal is broken and nothing is deleted. The spec requires " +
      "a refusal; the code -32602 and the status 200 are this server's choice.",
    apply: alter("requestState"),
  },
];

export function faultsFor({ params }: Draft): Fault[] {
  return FAULTS.filter(({ needs }) => needs === undefined || needs in params);
}

export function outcomeOf({ status, message }: Reply): Outcome | undefined {
  return OUTCOMES.find(
    (outcome) => outcome.status === status && outcome.code === message.error?.code,
  );
}
