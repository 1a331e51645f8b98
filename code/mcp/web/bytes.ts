const encoder = new TextEncoder();
const SLICE = 0x8000;

export function toBase64(bytes: Uint8Array): string {
  let binary = "";
  // In slices, because a call can take only so many arguments.
  for (let start = 0; start < bytes.length; start += SLICE) {
    binary += String.fromCharCode(...bytes.subarray(start, start + SLICE));
  }
  return btoa(binary);
}

/** It may accept or refuse malformed text. `fromExactBase64` is the strict reader. */
export function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** The size of the text in UTF-8. */
export function byteLength(text: string): number {
  return encoder.encode(text).length;
}
