import { ErrorCode, McpError } from "mcp-workbook/protocol";
import { McpServer, text } from "mcp-workbook/server";
import { todo } from "mcp-workbook/todo";

export interface Capacity {
  /** Jobs that may run at once. At least 1. */
  maxRunning: number;
  /** Jobs that may wait for their turn. It can be 0. */
  maxWaiting: number;
}

/** Runs a job when there is room. `signal` belongs to this job's request. */
export type Limiter = <Value>(
  job: () => Promise<Value>,
  signal: AbortSignal,
) => Promise<Value>;

/** On HTTP, the library sends this with status 429. */
function overloaded(): McpError {
  return new McpError(ErrorCode.LimitExceeded, "Too busy. Try again soon.", {
    headers: { "Retry-After": "1" },
  });
}

export function createLimiter({ maxRunning, maxWaiting }: Capacity): Limiter {
  return async (job, signal) => todo("run the job, queue it or refuse it");
}

export function createServer(
  render: (month: string, signal: AbortSignal) => Promise<string>,
  capacity: Capacity,
): McpServer {
  const server = new McpServer({ name: "reports", version: "1.0.0" });
  const limit = createLimiter(capacity);

  server.tool(
    "render_report",
    {
      description: "Render the sales report for a month, such as 2026-03.",
      inputSchema: {
        type: "object",
        properties: { month: { type: "string", pattern: "^\\d{4}-\\d{2}$" } },
        required: ["month"],
        additionalProperties: false,
      },
      annotations: { readOnlyHint: true },
    },
    async ({ month }, { signal }) =>
      text(await limit(() => render(month, signal), signal)),
  );

  return server;
}
