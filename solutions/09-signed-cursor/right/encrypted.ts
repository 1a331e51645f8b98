import {
  createCipheriv,
  createDecipheriv,
  createHash,
  randomBytes,
} from "node:crypto";
import { invalidParams } from "mcp-workbook/protocol";

export function listPage(
  keys: readonly string[],
  request: { method: string; callerId: string; cursor?: unknown },
  { secret, pageSize }: { secret: string; pageSize: number },
): { keys: string[]; nextCursor?: string } {
  const aesKey = createHash("sha256").update(secret).digest();
  const binding = Buffer.from(
    JSON.stringify([request.method, request.callerId]),
  );

  function seal(position: string): string {
    const iv = randomBytes(12);
    const cipher = createCipheriv("aes-256-gcm", aesKey, iv).setAAD(binding);
    const body = Buffer.concat([cipher.update(position), cipher.final()]);
    return Buffer.concat([iv, cipher.getAuthTag(), body]).toString("base64url");
  }

  function open(cursor: unknown): string {
    try {
      const bytes = Buffer.from(cursor as string, "base64url");
      if (bytes.toString("base64url") !== cursor) throw new Error("Altered");
      const iv = bytes.subarray(0, 12);
      const decipher = createDecipheriv("aes-256-gcm", aesKey, iv, {
        authTagLength: 16,
      });
      decipher.setAAD(binding).setAuthTag(bytes.subarray(12, 28));
      const body = decipher.update(bytes.subarray(28));
      return Buffer.concat([body, decipher.final()]).toString();
    } catch {
      throw invalidParams("Invalid cursor");
    }
  }

  const after = request.cursor === undefined ? undefined : open(request.cursor);
  const rest = keys.filter((key) => after === undefined || key > after);
  const last = rest.length > pageSize ? rest[pageSize - 1] : undefined;
  const nextCursor = last === undefined ? undefined : seal(last);
  return { keys: rest.slice(0, pageSize), nextCursor };
}
