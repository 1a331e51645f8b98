import { ClientError, HttpTransport } from "mcp-workbook/client";
import {
  ErrorCode,
  type JsonRpcResponse,
  modernRequest,
  PROTOCOL_VERSION,
} from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

export type Health =
  | "healthy"
  | "down"
  | "not-ready"
  | "needs-token"
  | "no-discover"
  | "wrong-version"
  | "unexpected";

export interface CheckOptions {
  /** Aborts when the monitor has waited long enough. */
  signal: AbortSignal;
  token?: string;
}

export interface Answer {
  status: number;
  /** Absent if the body was not a JSON-RPC response. */
  message?: JsonRpcResponse;
}

/** `url` is the MCP endpoint, such as https://mcp.example.com/mcp. */
export async function checkHealth(
  url: string,
  options: CheckOptions,
): Promise<Health> {
  return todo("GET /healthz, then call discover() and judge its answer");
}

/** POSTs server/discover. Rejects if no whole HTTP reply comes. */
async function discover(
  url: string,
  { signal, token }: CheckOptions,
): Promise<Answer> {
  const transport = new HttpTransport(url, { token });
  try {
    const request = modernRequest(1, "server/discover");
    const reply = await transport.request(request, { signal });
    return { status: reply.status ?? 200, message: reply.message };
  } catch (error) {
    const isReply = error instanceof ClientError && error.kind !== "dropped";
    if (isReply && error.status) return { status: error.status };
    throw error;
  } finally {
    await transport.close();
  }
}
