import { type Era, eraOfFailure, eraOfReply } from "../mcp/legacy/detect.ts";
import { HTTP_SSE_ADVICE, usesHttpSse } from "../mcp/legacy/http-sse.ts";
import { ErrorCode, quoted } from "../mcp/protocol/index.ts";
import type { Attempt, Connection } from "./connection.ts";

export interface EraReport {
  era: Era | "unknown";
  /** Why the rules cannot be checked, if they cannot. */
  obstacle?: string;
}

export function describeAnswer({ status, error, failure }: Attempt): string {
  const http = status === undefined ? "" : `HTTP ${status}, `;
  return error
    ? `${http}error ${error.code} ${quoted(error.message)}`
    : (failure?.message ?? `${http}a result`);
}

/**
 * A server is called legacy only if it completes `initialize`, so that junk is not taken for one.
 * The connection is then a legacy session, and `opened` is its `initialize`.
 */
export async function findEra(
  connection: Connection,
  discovery: Attempt,
): Promise<EraReport & { opened?: Attempt }> {
  const { result, error, failure, status } = discovery;
  const unknown = (obstacle: string): EraReport => ({ era: "unknown", obstacle });
  if (status === 401) return unknown("The server needs a valid token. Put one in MCP_TOKEN.");
  if (error?.code === ErrorCode.UnsupportedProtocolVersion) {
    return {
      era: "modern",
      obstacle: `The server does not speak this revision: ${describeAnswer(discovery)}.`,
    };
  }
  const overHttp = connection.transport.kind === "http";
  try {
    if (result?.resultType || result?.supportedVersions) return { era: "modern" };
    if (error && eraOfReply({ message: { jsonrpc: "2.0", error }, status }) === "modern")
      return { era: "modern" };
    // Both helpers throw when the answer points to neither era. Silence on stdio points to legacy.
    if (failure && (overHttp || failure.kind !== "timeout")) eraOfFailure(failure, overHttp);
  } catch {
    return unknown(`${describeAnswer(discovery)}.`);
  }

  const opened = await connection.openSession();
  if (connection.isLegacy) return { era: "legacy", opened };
  if (await usesHttpSse(connection.transport, opened.status)) {
    return { era: "legacy", obstacle: `${HTTP_SSE_ADVICE}.` };
  }
  // A modern server that has forgotten server/discover still shows itself in its other answers.
  const lacksDiscover = status === 404 && error?.code === ErrorCode.MethodNotFound;
  if (opened.error && lacksDiscover) return { era: "modern" };
  if (opened.error && (await connection.ask("tools/list")).result?.resultType)
    return { era: "modern" };
  return unknown(
    `Neither era fits. server/discover: ${describeAnswer(discovery)}. initialize: ${describeAnswer(opened)}.`,
  );
}
