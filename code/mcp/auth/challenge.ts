import type { HttpHeaders } from "../protocol/messages.ts";

export interface Challenge {
  error?: string;
  scope?: string;
  resource_metadata?: string;
}

// Either name=value, with the value quoted or bare, or a bare word, which starts a new scheme.
const PART = /([\w.~+/-]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g;

/** The parameters of the Bearer challenge. A header can hold challenges of other schemes too. */
export function readChallenge(headers: HttpHeaders = {}): Challenge {
  const parameters = new Map<string, string>();
  let scheme = "";
  for (const [, name = "", quoted, bare] of String(headers["www-authenticate"] ?? "").matchAll(
    PART,
  )) {
    const value = quoted?.replace(/\\(.)/g, "$1") ?? bare;
    if (value === undefined) scheme = name.toLowerCase();
    else if (scheme === "bearer") parameters.set(name.toLowerCase(), value);
  }
  return Object.fromEntries(parameters);
}
