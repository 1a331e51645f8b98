import { createRemoteJWKSet, errors, type JWTVerifyGetKey, jwtVerify } from "jose";
import { quoted } from "../protocol/errors.ts";
import {
  callerFrom,
  faultIn,
  refuser,
  type TokenVerifier,
  type VerifierOptions,
} from "./claims.ts";
import { discoverIssuer } from "./discovery.ts";
import { secureUrl } from "./outbound.ts";

export interface JwtOptions extends VerifierOptions {
  /** By default, the key set that the issuer's metadata names. */
  keys?: JWTVerifyGetKey;
}

/** These say that the keys could not be fetched. Every other error from jose is the token's fault. */
const KEY_FAILURES = [errors.JOSEError.code, errors.JWKSTimeout.code, errors.JWKSInvalid.code];

// The issuer's clock may be ahead of ours, which makes a new token seem to be from the future.
const CLOCK_TOLERANCE_SECONDS = 30;

/** Verifies each token locally. A revoked token stays good until it expires. */
export async function jwtVerifier(options: JwtOptions): Promise<TokenVerifier> {
  const keys =
    options.keys ?? createRemoteJWKSet(secureUrl((await discoverIssuer(options.issuer)).jwks_uri));
  const refuse = refuser(options);
  return async (token) => {
    try {
      const { payload, protectedHeader } = await jwtVerify(token, keys, {
        requiredClaims: ["iss"],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      });
      const fault = faultIn(payload, options, protectedHeader.typ);
      return fault ? refuse(fault) : callerFrom(payload);
    } catch (error) {
      const isTokensFault = error instanceof errors.JOSEError && !KEY_FAILURES.includes(error.code);
      if (isTokensFault) return refuse(quoted(error.message));
      throw error;
    }
  };
}
