// The worker's `crypto`, with the signatures that the lessons' tokens have: ECDSA on the curve P-256.
import { p256 } from "@noble/curves/nist.js";
import { say } from "../../wording.ts";

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256" };
const UNCOMPRESSED_POINT = Uint8Array.of(4);

const real = globalThis.crypto;
const keyBytes = new WeakMap<object, Uint8Array>();

export class CryptoKey {
  readonly algorithm = ALGORITHM;
  readonly type: KeyType;
  readonly extractable: boolean;
  readonly usages: KeyUsage[];

  constructor(type: KeyType, bytes: Uint8Array) {
    const isPublic = type === "public";
    [this.type, this.extractable, this.usages] = [type, isPublic, [isPublic ? "verify" : "sign"]];
    keyBytes.set(this, bytes);
  }

  get [Symbol.toStringTag](): string {
    return "CryptoKey";
  }
}

const subtle = {
  ...real.subtle,
  async generateKey({ name, namedCurve }: EcKeyGenParams) {
    if (name !== ALGORITHM.name || namedCurve !== ALGORITHM.namedCurve)
      throw new Error(say.example.onlyEs256);
    const { secretKey } = p256.keygen();
    return {
      privateKey: new CryptoKey("private", secretKey),
      publicKey: new CryptoKey("public", p256.getPublicKey(secretKey, false)),
    };
  },
  async exportKey(format: string, key: CryptoKey): Promise<JsonWebKey> {
    const point = keyBytes.get(key);
    if (format !== "jwk" || !point || !key.extractable) throw new Error(say.example.onlyEs256);
    const part = (from: number): string =>
      Buffer.from(point.subarray(from, from + 32)).toString("base64url");
    return { kty: "EC", x: part(1), y: part(33), crv: ALGORITHM.namedCurve };
  },
  async importKey(...args: [format: string, data: JsonWebKey, ...rest: unknown[]]) {
    const [format, { crv, d, x = "", y = "" }] = args;
    if (format !== "jwk") return Reflect.apply(real.subtle.importKey, real.subtle, args);
    if (crv !== ALGORITHM.namedCurve || d) throw new Error(say.example.onlyEs256);
    const parts = [x, y].map((part) => Buffer.from(part, "base64url"));
    return new CryptoKey("public", Uint8Array.from(Buffer.concat([UNCOMPRESSED_POINT, ...parts])));
  },
  async sign(algorithm: Algorithm, key: CryptoKey, data: Uint8Array<ArrayBuffer>) {
    const secret = keyBytes.get(key);
    if (!secret) return real.subtle.sign(algorithm, key, data);
    // As in Web Crypto, signatures are random, so two tokens with the same claims still differ.
    return Uint8Array.from(p256.sign(data, secret, { extraEntropy: true })).buffer;
  },
  async verify(
    algorithm: Algorithm,
    key: CryptoKey,
    signature: Uint8Array<ArrayBuffer>,
    data: Uint8Array<ArrayBuffer>,
  ): Promise<boolean> {
    const point = keyBytes.get(key);
    if (!point) return real.subtle.verify(algorithm, key, signature, data);
    return p256.verify(signature, data, point, { lowS: false });
  },
};

export const crypto = {
  subtle,
  randomUUID: () => real.randomUUID(),
  getRandomValues: (array: Uint8Array<ArrayBuffer>) => real.getRandomValues(array),
};
