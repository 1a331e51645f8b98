import { createHmac, timingSafeEqual } from "node:crypto";
import { invalidParams, type ListMethod } from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

export interface ListRequest {
  method: ListMethod;
  /** From the verified credentials on this request. */
  callerId: string;
  /** `params.cursor`, just as the client sent it. */
  cursor?: unknown;
}

export interface Settings {
  /** The same on every replica, and used for cursors only. */
  secret: string;
  /** 1 or more. */
  pageSize: number;
}

export interface Page {
  keys: string[];
  nextCursor?: string;
}

export function listPage(
  keys: readonly string[],
  request: ListRequest,
  { secret, pageSize }: Settings,
): Page {
  return todo("return one page of keys, and a signed cursor if more remain");
}
