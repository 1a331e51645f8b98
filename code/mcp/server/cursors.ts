import { createHmac, timingSafeEqual } from "node:crypto";
import { deriveKey } from "./keys.ts";

/** A cursor carries its own position, so that any replica can continue a list. */
export class CursorSigner {
  readonly #key: Buffer;

  constructor(secret: string) {
    this.#key = deriveKey(secret, "cursors");
  }

  sign(position: string, binding: string): string {
    const payload = Buffer.from(position).toString("base64url");
    const mac = createHmac("sha256", this.#key).update(JSON.stringify([binding, payload]));
    return `${payload}.${mac.digest("base64url")}`;
  }

  /** Returns undefined unless `sign` made exactly this cursor for this binding. */
  verify(cursor: string, binding: string): string | undefined {
    const position = Buffer.from(cursor.split(".", 1)[0] ?? "", "base64url").toString();
    const given = Buffer.from(cursor);
    const expected = Buffer.from(this.sign(position, binding));
    const isOurs = given.length === expected.length && timingSafeEqual(given, expected);
    return isOurs ? position : undefined;
  }
}
