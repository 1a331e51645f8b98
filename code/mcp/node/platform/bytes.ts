export function toBase64(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
}

/** It may accept or refuse malformed text. `fromExactBase64` is the strict reader. */
export function fromBase64(text: string): Uint8Array {
  return Buffer.from(text, "base64");
}

/** The size of the text in UTF-8. */
export function byteLength(text: string): number {
  return Buffer.byteLength(text);
}
