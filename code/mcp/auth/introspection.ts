import { createHash } from "node:crypto";
import * as oauth from "oauth4webapi";
import type { Caller } from "../server/endpoint.ts";
import { callerFrom, type TokenVerifier } from "./claims.ts";
import { discoverIssuer } from "./discovery.ts";
import { basicCredentials, OAUTH_OPTIONS } from "./outbound.ts";

export interface IntrospectionOptions {
  issuer: string;
  resource: string;
  /** This server's own credentials at the issuer. */
  clientId: string;
  clientSecret: string;
  /** How long a revoked token can still be accepted. 30 seconds by default. */
  cacheMs?: number;
  maxCached?: number;
}

/** Asks the issuer about each token (RFC 7662), and remembers the answer for a short time. */
export async function introspectionVerifier(options: IntrospectionOptions): Promise<TokenVerifier> {
  const { issuer, resource, cacheMs = 30_000, maxCached = 10_000 } = options;
  const server = await discoverIssuer(issuer);
  if (!server.introspection_endpoint) throw new Error(`${issuer} has no introspection endpoint`);
  const client = { client_id: options.clientId };
  const credentials = basicCredentials(options.clientSecret);
  const cache = new Map<string, { until: number; caller: Promise<Caller | undefined> }>();

  async function introspect(token: string): Promise<Caller | undefined> {
    const response = await oauth.introspectionRequest(
      server,
      client,
      credentials,
      token,
      OAUTH_OPTIONS,
    );
    const claims = await oauth.processIntrospectionResponse(server, client, response);
    const isOurs = [claims.aud].flat().includes(resource) && (claims.iss ?? issuer) === issuer;
    // A refresh token can be active too, but it is no access token.
    const isBearer = (claims.token_type ?? "bearer").toLowerCase() === "bearer";
    return claims.active && isOurs && isBearer ? callerFrom(claims) : undefined;
  }

  return async (token) => {
    // Keyed by a digest, so that a memory dump holds no tokens.
    const key = createHash("sha256").update(token).digest("base64");
    let entry = cache.get(key);
    if (!entry || Date.now() >= entry.until) {
      // The promise is stored, so that a burst of calls with one token asks once.
      entry = { until: Date.now() + cacheMs, caller: introspect(token) };
      entry.caller.catch(() => cache.delete(key));
      cache.delete(key);
      cache.set(key, entry);
      if (cache.size > maxCached) cache.delete(cache.keys().next().value ?? "");
    }
    const caller = await entry.caller;
    return caller && Date.now() < (caller.expiresAt ?? 0) ? caller : undefined;
  };
}
