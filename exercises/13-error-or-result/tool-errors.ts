import type { ToolResult } from "mcp-workbook/protocol";
import { toolError } from "mcp-workbook/server";
import { todo } from "mcp-workbook/todo";

/** No product has this SKU, the code by which a warehouse knows a product. */
export class UnknownItem extends Error {
  readonly sku: string;

  constructor(message: string, sku: string) {
    super(message);
    this.sku = sku;
  }
}

/** The product exists, but fewer are left than were asked for. */
export class OutOfStock extends Error {
  readonly sku: string;
  readonly available: number;

  constructor(message: string, sku: string, available: number) {
    super(message);
    this.sku = sku;
    this.available = available;
  }
}

/** A service that the warehouse depends on refused the call, and did nothing. */
export class UpstreamError extends Error {
  readonly retryAfterSeconds: number | undefined;

  constructor(message: string, retryAfterSeconds?: number) {
    super(message);
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export async function withToolErrors<Result>(
  work: () => Result | Promise<Result>,
  log: (error: unknown) => void,
): Promise<Result | ToolResult<never>> {
  return todo("run the work, and turn the failures you know into results");
}
