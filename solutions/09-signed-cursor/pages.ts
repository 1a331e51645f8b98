import { createHmac, timingSafeEqual } from "node:crypto";
import { invalidParams, type ListMethod } from "mcp-workbook/protocol";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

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
  // <solution>
  let remaining = keys;
  if (request.cursor !== undefined) {
    const after = verify(request, secret);
    // Comparing works even if that key has since been removed.
    remaining = keys.filter((key) => key > after);
  }
  const page = remaining.slice(0, pageSize);
  const last = remaining.length > pageSize ? page.at(-1) : undefined;
  if (last === undefined) return { keys: page };
  return { keys: page, nextCursor: sign(last, request, secret) };
  // <stub>
  //| return todo("return one page of keys, and a signed cursor if more remain");
  // </solution>
}
// <solution>

function sign(after: string, request: ListRequest, secret: string): string {
  // JSON keeps the parts distinct, where joining them could blur two into one.
  const message = JSON.stringify([request.method, request.callerId, after]);
  const mac = createHmac("sha256", secret).update(message).digest("base64url");
  return `${Buffer.from(after).toString("base64url")}.${mac}`;
}

/** Returns the key in the request's cursor, if `sign` made that very cursor. */
function verify(request: ListRequest, secret: string): string {
  const { cursor } = request;
  if (typeof cursor === "string") {
    const payload = cursor.slice(0, cursor.indexOf("."));
    const after = Buffer.from(payload, "base64url").toString();
    const given = Buffer.from(cursor);
    const expected = Buffer.from(sign(after, request, secret));
    // timingSafeEqual throws if the lengths differ.
    if (given.length === expected.length && timingSafeEqual(given, expected)) {
      return after;
    }
  }
  throw invalidParams("The cursor was not issued for this list");
}
// </solution>
