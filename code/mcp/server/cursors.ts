import { hmacSha256 } from "#platform/crypto";
import { fromExactBase64, fromUtf8, toBase64Url, toUtf8 } from "../protocol/bytes.ts";
import { deriveKey } from "./keys.ts";

/** A cursor carries its own position, so that any replica can continue a list. */
export class CursorSigner {
  readonly #key: Uint8Array;

  constructor(secret: string) {
    this.#key = deriveKey(secret, "cursors");
  }

  sign(position: string, binding: string): string {
    const payload = toBase64Url(toUtf8(position));
    const mac = hmacSha256(this.#key, toUtf8(JSON.stringify([binding, payload])));
    return `${payload}.${toBase64Url(mac)}`;
  }

  /** Returns undefined unless `sign` made exactly this cursor for this binding. */
  verify(cursor: string, binding: string): string | undefined {
    const payload = fromExactBase64(cursor.split(".", 1)[0] ?? "", toBase64Url);
    const position = payload && fromUtf8(payload);
    const isOurs = position !== undefined && isSame(cursor, this.sign(position, binding));
    return isOurs ? position : undefined;
  }
}

/** Compares every character, so that the time taken does not show how many were right. */
function isSame(given: string, expected: string): boolean {
  let difference = given.length ^ expected.length;
  for (let at = 0; at < expected.length; at++) {
    difference |= given.charCodeAt(at) ^ expected.charCodeAt(at);
  }
  return difference === 0;
}
