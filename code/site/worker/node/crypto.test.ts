// Node's own module is the reference for each stand-in.
import * as node from "node:crypto";
import { expect, test, vi } from "vitest";
import * as standIn from "./crypto.ts";

const [KEY, IV] = [Buffer.alloc(32, 1), Buffer.alloc(12, 2)];

test.for(["md5", "sha1", "sha256", "SHA-384", "sha512"])("hashes with %s as Node does", (name) => {
  const digests = ({ createHash, createHmac }) => [
    createHash(name).update("é").update("00ff", "hex").digest("base64url"),
    createHmac(name, "key").update(KEY).digest(),
  ];
  expect(digests(standIn)).toEqual(digests(node));
});

test.for([
  [standIn, node],
  [node, standIn],
])("what one side seals, the other opens, unless it was changed (%#)", ([sealer, opener]) => {
  const cipher = sealer.createCipheriv("aes-256-gcm", KEY, IV).setAAD(Buffer.from("mine"));
  const sealed = Buffer.concat([cipher.update("a secret", "utf8"), cipher.final()]);
  function open(owner) {
    const decipher = opener.createDecipheriv("aes-256-gcm", KEY, IV).setAAD(Buffer.from(owner));
    decipher.setAuthTag(cipher.getAuthTag());
    return String(Buffer.concat([decipher.update(sealed), decipher.final()]));
  }
  expect(open("mine")).toBe("a secret");
  expect(() => open("yours")).toThrow();
});

test("compares, and makes random values, as Node does", () => {
  expect([KEY, Buffer.alloc(32)].map((other) => standIn.timingSafeEqual(KEY, other))).toEqual([
    true,
    false,
  ]);
  expect(() => standIn.timingSafeEqual(KEY, IV)).toThrow(RangeError);
  expect(standIn.randomUUID()).toMatch(
    /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/,
  );
  expect(new Set(Array.from({ length: 200 }, () => standIn.randomInt(3, 5)))).toEqual(
    new Set([3, 4]),
  );
});

test("crypto.subtle signs and verifies as Node's does", async () => {
  vi.stubGlobal("crypto", {});
  await import("./web-crypto.ts");
  const own = crypto.subtle;
  vi.unstubAllGlobals();
  async function results(subtle) {
    const key = await subtle.importKey("raw", KEY, { name: "HMAC", hash: "SHA-256" }, false, [
      "sign",
      "verify",
    ]);
    const signature = await subtle.sign("HMAC", key, IV);
    const verdicts = [IV, KEY].map((data) => subtle.verify("HMAC", key, signature, data));
    return [
      Buffer.from(signature),
      Buffer.from(await subtle.digest("SHA-1", IV)),
      await Promise.all(verdicts),
    ];
  }
  expect(await results(own)).toEqual(await results(node.webcrypto.subtle));
});
