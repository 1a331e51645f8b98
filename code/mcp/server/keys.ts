import { hkdfSync } from "node:crypto";

const MIN_KEY_LENGTH = 32;

/** One secret, and a separate key from it for each purpose. */
export function deriveKey(secret: string, purpose: string): Buffer {
  if (secret.length < MIN_KEY_LENGTH) {
    throw new Error(`A sealing key needs ${MIN_KEY_LENGTH} or more random characters`);
  }
  return Buffer.from(hkdfSync("sha256", secret, "", purpose, 32));
}
