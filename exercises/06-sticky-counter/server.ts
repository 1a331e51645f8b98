import { randomUUID } from "node:crypto";
import {
  type Caller,
  McpServer,
  structured,
  toolError,
} from "mcp-workbook/server";

export interface Count {
  owner: string;
  total: number;
}

/** Shared by every replica. Each method is one atomic step. A count lasts 7 days. */
export interface CountStore {
  get(countId: string): Promise<Count | undefined>;
  set(countId: string, count: Count): Promise<void>;
  /** Gives the new total. Rejects if there is no such count. */
  increment(countId: string, amount: number): Promise<number>;
}

const UNKNOWN_COUNT =
  "Unknown or expired count. Call start_count to begin another.";

// Scanners call many times a second, so spare the store a read.
const recent = new Map<string, Count>();

export function createServer(counts: CountStore): McpServer {
  const server = new McpServer({ name: "stocktake", version: "1.0.0" });

  async function findOwn(
    countId: string,
    caller?: Caller,
  ): Promise<Count | undefined> {
    const count = recent.get(countId) ?? (await counts.get(countId));
    if (count) recent.set(countId, count);
    return count?.owner === caller?.id ? count : undefined;
  }

  server.tool(
    "start_count",
    {
      description:
        "Start a stock count at zero, and get its countId. A count lasts 7 days.",
      inputSchema: { type: "object", additionalProperties: false },
    },
    async (_args, { caller }) => {
      if (!caller) return toolError("Sign in to start a count.");
      const countId = randomUUID();
      await counts.set(countId, { owner: caller.id, total: 0 });
      return structured({ countId });
    },
  );

  server.tool(
    "add_items",
    {
      description: "Add scanned items to a count, and get the new total.",
      inputSchema: {
        type: "object",
        properties: {
          countId: { type: "string" },
          quantity: { type: "integer", minimum: 1 },
        },
        required: ["countId", "quantity"],
        additionalProperties: false,
      },
    },
    async ({ countId, quantity }, { caller }) => {
      const count = await findOwn(countId, caller);
      if (!count) return toolError(UNKNOWN_COUNT);
      count.total += quantity;
      await counts.set(countId, count);
      return structured({ total: count.total });
    },
  );

  server.tool(
    "get_total",
    {
      description: "Get the total of a count so far.",
      inputSchema: {
        type: "object",
        properties: { countId: { type: "string" } },
        required: ["countId"],
        additionalProperties: false,
      },
      annotations: { readOnlyHint: true },
    },
    async ({ countId }, { caller }) => {
      const count = await findOwn(countId, caller);
      return count
        ? structured({ total: count.total })
        : toolError(UNKNOWN_COUNT);
    },
  );

  return server;
}
