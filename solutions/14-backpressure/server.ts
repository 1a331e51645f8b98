import { ErrorCode, McpError } from "mcp-workbook/protocol";
import { McpServer, text } from "mcp-workbook/server";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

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
  // <solution>
  let running = 0;
  // A Set keeps the order of arrival, and lets a waiter leave from the middle.
  const waiting = new Set<() => void>();

  function waitForSlot(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      waiting.add(resolve);
      // Once the job has its slot, neither of these has any effect.
      signal.addEventListener("abort", () => {
        waiting.delete(resolve);
        reject(signal.reason);
      });
    });
  }

  function releaseSlot(): void {
    const [next] = waiting;
    if (next) {
      // The slot is handed over, never free, so a newcomer cannot take it.
      waiting.delete(next);
      next();
    } else {
      running -= 1;
    }
  }

  return async (job, signal) => {
    signal.throwIfAborted();
    if (running < maxRunning) running += 1;
    else if (waiting.size < maxWaiting) await waitForSlot(signal);
    else throw overloaded();

    try {
      return await job();
    } finally {
      releaseSlot();
    }
  };
  // <stub>
  //| return async (job, signal) => todo("run the job, queue it or refuse it");
  // </solution>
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
