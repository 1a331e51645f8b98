import { ClientError, HttpTransport } from "mcp-workbook/client";
import {
  ErrorCode,
  type JsonRpcResponse,
  modernRequest,
  PROTOCOL_VERSION,
} from "mcp-workbook/protocol";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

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
  // <solution>
  try {
    const { signal } = options;
    const healthUrl = new URL("/healthz", url);
    const plain = await fetch(healthUrl, { signal, redirect: "manual" });
    // Read to the end, so that the connection is free again.
    await plain.arrayBuffer();
    if (plain.status !== 200) return "not-ready";
    return diagnose(await discover(url, options));
  } catch {
    return "down";
  }
  // <stub>
  //| return todo("GET /healthz, then call discover() and judge its answer");
  // </solution>
}

// <solution>
function diagnose({ status, message }: Answer): Health {
  // By status alone: the body of a 401 need not be JSON-RPC.
  if (status === 401) return "needs-token";

  // By code: 404 and 400 have many other causes.
  const code = message?.error?.code;
  if (code === ErrorCode.MethodNotFound) return "no-discover";
  if (code === ErrorCode.UnsupportedProtocolVersion) return "wrong-version";

  const versions = message?.result?.supportedVersions;
  if (status !== 200 || !Array.isArray(versions)) return "unexpected";
  return versions.includes(PROTOCOL_VERSION) ? "healthy" : "wrong-version";
}
// </solution>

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
