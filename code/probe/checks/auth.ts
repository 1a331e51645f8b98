import { readChallenge } from "../../mcp/auth/challenge.ts";
import { failUnless, NotTestable, skipIfBlocked, skipUnless } from "../outcome.ts";
import type { Checks, Survey } from "../survey.ts";
import { urlOf } from "./http.ts";

type Subject = Pick<Survey, "connection">;

function methodsFor({ connection }: Subject): string[] {
  return connection.isLegacy ? ["tools/list"] : ["server/discover", "tools/list"];
}

/** The first request that is refused for having no token. */
async function challenged(subject: Subject) {
  urlOf(subject);
  for (const method of methodsFor(subject)) {
    const headers = { Authorization: undefined };
    const attempt = await subject.connection.ask(method, {}, { headers });
    if (attempt.status === 401) return attempt;
  }
  throw new NotTestable("The server does not ask for a token.");
}

/** Why a client could not use the server's metadata, if it could not. */
async function metadataFault(subject: Subject) {
  const attempt = await challenged(subject);
  const url = urlOf(subject);
  const named = readChallenge(attempt.headers).resource_metadata;
  const isElsewhere =
    named !== undefined && URL.canParse(named) && new URL(named).origin !== url.origin;
  skipUnless(!isElsewhere, "The metadata is at another origin, which the probe does not visit.");
  const { discoverResource, MetadataNotFound } = await import("../../mcp/auth/discovery.ts");
  const error = await discoverResource(url, named).then(
    () => undefined,
    (failure: Error) => failure,
  );
  return { attempt, error, isMissing: error instanceof MetadataNotFound };
}

/** These can run with no token. */
export const AUTH_CHECKS: Checks<Subject> = {
  async "AUTH-2"(subject) {
    const { attempt, error } = await metadataFault(subject);
    failUnless(!error, `${error?.message}.`, attempt);
  },

  async "AUTH-3"(subject) {
    const { attempt, error, isMissing } = await metadataFault(subject);
    failUnless(!isMissing, `${error?.message}.`, attempt);
  },

  async "AUTH-6"(subject) {
    const { method: first } = await challenged(subject);
    const headers = { Authorization: "Bearer not-a-real-token" };
    const methods = methodsFor(subject);
    for (const method of methods.slice(methods.indexOf(first))) {
      const attempt = await subject.connection.ask(method, {}, { headers });
      if (attempt.status === 401) continue;
      skipUnless(
        attempt.status !== 400,
        "The server took the made-up token for a malformed request.",
      );
      skipIfBlocked(attempt);
      failUnless(false, `A made-up token got HTTP ${attempt.status}, not 401.`, attempt);
    }
  },
};
