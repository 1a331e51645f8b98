import { fromBase64, toBase64 } from "#platform/bytes";

/** Calls `onChunk` for each piece of a body. If `onChunk` throws, reading stops with that error. */
export type ByteSource = (onChunk: (chunk: Uint8Array) => void) => Promise<void>;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function toUtf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Returns undefined unless the bytes are valid UTF-8. */
export function fromUtf8(bytes: Uint8Array): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Several texts decode to the same bytes. This accepts only the one that an encoder writes. */
export function fromExactBase64(
  text: string,
  encode: (bytes: Uint8Array) => string = toBase64,
): Uint8Array | undefined {
  try {
    const bytes = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
    return encode(bytes) === text ? bytes : undefined;
  } catch {
    return undefined;
  }
}

export function toBase64Url(bytes: Uint8Array): string {
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array {
  if (pieces.length === 1) return pieces[0] as Uint8Array;
  const joined = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    joined.set(piece, offset);
    offset += piece.length;
  }
  return joined;
}

/** Reads a whole body, and gives up as soon as it is over the limit. */
export async function readAtMost(
  source: ByteSource,
  maxBytes: number,
  tooLarge: (maxBytes: number) => Error,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  await source((chunk) => {
    length += chunk.length;
    if (length > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
  });
  return joinBytes(chunks);
}

/** The body of a fetch `Request` or `Response`. */
export function bodyOf({ body }: { body: ReadableStream<Uint8Array> | null }): ByteSource {
  return async (onChunk) => {
    const reader = body?.getReader();
    if (!reader) return;
    try {
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        onChunk(read.value);
      }
    } finally {
      reader.releaseLock();
    }
  };
}
