import { ClientError, type SendOptions, type Transport } from "../mcp/client/index.ts";
import { type HttpHeaders, type JsonObject, modernRequest } from "../mcp/protocol/index.ts";

/** What came back, whether from a replica or from the proxy itself. */
export interface Outcome {
  ok: boolean;
  summary: string;
  status?: number;
  headers?: HttpHeaders;
  result?: JsonObject;
}

let nextId = 1;

export function callTool(
  transport: Transport,
  name: string,
  args: unknown,
  more: JsonObject = {},
): Promise<Outcome> {
  return send(transport, "tools/call", { name, arguments: args, ...more });
}

/** Sends a modern request, with its `_meta`. */
export function send(
  transport: Transport,
  method: string,
  params: JsonObject = {},
): Promise<Outcome> {
  return sendAsIs(transport, method, modernRequest(0, method, params, { elicitation: {} }).params);
}

/** Adds nothing to `params`, so it can send a legacy request too. It never throws. */
export async function sendAsIs(
  transport: Transport,
  method: string,
  params?: JsonObject,
  options?: SendOptions,
): Promise<Outcome> {
  const signal = AbortSignal.timeout(30_000);
  try {
    const request = { jsonrpc: "2.0", id: nextId++, method, params } as const;
    const { message, status, headers } = await transport.request(request, { signal, ...options });
    const { result, error } = message;
    const problem = error?.message ?? (result?.isError ? "tool error" : undefined);
    return { ok: !problem, summary: `${status} ${problem ?? "ok"}`, status, headers, result };
  } catch (error) {
    const { status, headers } = error instanceof ClientError ? error : ({} as Partial<ClientError>);
    const summary = status ? `${status} from the proxy` : (error as Error).message;
    return { ok: false, summary, status, headers };
  }
}
