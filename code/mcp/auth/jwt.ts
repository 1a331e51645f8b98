import { createRemoteJWKSet, errors, type JWTVerifyGetKey, jwtVerify } from "jose";
import { callerFrom, type TokenVerifier } from "./claims.ts";
import { discoverIssuer } from "./discovery.ts";
import { secureUrl } from "./outbound.ts";

export interface JwtOptions {
  issuer: string;
  /** This server's public URL, which a token has to name as its audience. */
  resource: string;
  /** By default, the key set that the issuer's metadata names. */
  keys?: JWTVerifyGetKey;
}

/** These say that the keys could not be had. Every other error from jose is the token's fault. */
const KEY_FAILURES = [errors.JOSEError.code, errors.JWKSTimeout.code, errors.JWKSInvalid.code];

/** Verifies each token locally. A revoked token stays good until it expires. */
export async function jwtVerifier(options: JwtOptions): Promise<TokenVerifier> {
  const { issuer, resource } = options;
  const keys =
    options.keys ?? createRemoteJWKSet(secureUrl((await discoverIssuer(issuer)).jwks_uri));
  return async (token) => {
    try {
      // #region verify
      const { payload } = await jwtVerify(token, keys, {
        issuer,
        audience: resource,
        requiredClaims: ["exp", "sub"],
      });
      // #endregion
      return callerFrom(payload);
    } catch (error) {
      if (error instanceof errors.JOSEError && !KEY_FAILURES.includes(error.code)) return undefined;
      throw error;
    }
  };
}
