import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { deriveKey } from "./keys.ts";

const FORMAT = "s1.";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export interface SealerOptions {
  ttlMs?: number;
  now?: () => number;
}

/**
 * Encrypts and authenticates state that a client carries for us (MRTR-7). Any replica with the
 * same secret can open it. A seal cannot make state single-use (MRTR-9).
 */
export class Sealer {
  readonly #key: Buffer | undefined;
  readonly #ttlMs: number;
  readonly #now: () => number;

  /** There is no random default: it would work on one process and fail on two. */
  constructor(secret: string | undefined, options: SealerOptions = {}) {
    this.#key = secret === undefined ? undefined : deriveKey(secret, "sealed state");
    this.#ttlMs = options.ttlMs ?? 10 * 60_000;
    this.#now = options.now ?? Date.now;
  }

  /** `binding` is not stored, but `open` fails unless it is given the same one. */
  seal(value: unknown, binding: string): string {
    if (!this.#key) throw new Error("Set the sealingKey option, the same on every replica");
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.#key, nonce).setAAD(Buffer.from(binding));
    const plain = JSON.stringify({ value, expiresAt: this.#now() + this.#ttlMs });
    const body = Buffer.concat([cipher.update(plain), cipher.final()]);
    return FORMAT + Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64url");
  }

  /** Returns undefined if the text is altered, expired, or sealed for another binding. */
  open(sealed: string, binding: string): unknown {
    const bytes = Buffer.from(sealed.slice(FORMAT.length), "base64url");
    // Several strings decode to the same bytes. Accept only the one that we wrote.
    if (!this.#key || sealed !== FORMAT + bytes.toString("base64url")) return undefined;
    try {
      const nonce = bytes.subarray(0, NONCE_BYTES);
      const cipher = createDecipheriv("aes-256-gcm", this.#key, nonce, { authTagLength: TAG_BYTES })
        .setAAD(Buffer.from(binding))
        .setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      const body = bytes.subarray(NONCE_BYTES + TAG_BYTES);
      const plain = Buffer.concat([cipher.update(body), cipher.final()]).toString();
      const { value, expiresAt } = JSON.parse(plain);
      return this.#now() < expiresAt ? value : undefined;
    } catch {
      return undefined;
    }
  }
}
