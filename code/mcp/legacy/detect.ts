import { ClientError, ServerError } from "../client/errors.ts";
import type { Reply } from "../protocol/messages.ts";
import { MODERN_ERROR_CODES } from "./versions.ts";

export type Era = "modern" | "legacy";

/** What the answer to `server/discover` shows. Throws the error if it shows nothing. */
export function eraOfReply(reply: Reply): Era {
  const { message, status } = reply;
  if (!message.error) return Array.isArray(message.result.supportedVersions) ? "modern" : "legacy";
  const { code } = message.error;
  if (MODERN_ERROR_CODES.includes(code)) return "modern";
  if (provesNoEra(status)) throw new ServerError(message.error, reply);
  // Every other error means legacy, because legacy servers send different codes (ERA-2).
  return "legacy";
}

/** What it shows when the probe got no JSON-RPC answer. Throws the error if it shows nothing. */
export function eraOfFailure(error: unknown, overHttp: boolean): Era {
  if (!(error instanceof ClientError)) throw error;
  const isLegacy = overHttp
    ? error.kind === "invalid" && !provesNoEra(error.status)
    : error.kind === "invalid" || error.kind === "dropped";
  if (isLegacy) return "legacy";
  throw error;
}

/** A redirect, a refusal of the caller or a failure: servers of both eras send these. */
function provesNoEra(status = 200): boolean {
  return [0, 401, 403, 429].includes(status) || status >= 500 || (status >= 300 && status < 400);
}
