import type { JsonObject } from "../protocol/messages.ts";
import type { Caller } from "../server/endpoint.ts";

/** Gives the caller, or undefined for a bad token. Throws if it cannot tell, as when the issuer is down. */
export type TokenVerifier = (token: string) => Promise<Caller | undefined>;

export function callerFrom({ sub, scope, scp, exp, cnf }: JsonObject): Caller | undefined {
  // A token with `cnf` is bound to a key, and is worth nothing without proof of that key.
  if (typeof sub !== "string" || sub === "" || typeof exp !== "number" || cnf) return undefined;
  // `scope` is the standard claim. Some issuers write `scp`.
  const granted = [scope ?? scp].flat().filter((item) => typeof item === "string");
  return { id: sub, scopes: granted.join(" ").split(" ").filter(Boolean), expiresAt: exp * 1000 };
}
