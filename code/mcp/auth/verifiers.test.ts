import { SignJWT, UnsecuredJWT } from "jose";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startPracticeIssuer } from "../../servers/practice-issuer.ts";
import { ADAPTERS, loggedErrors, spyOn } from "../../testing/index.suite.ts";
import { introspectionVerifier, jwtVerifier, readChallenge } from "../node/auth.ts";
import { helpdeskOn, resource } from "./protected-helpdesk.suite.ts";

const credentials = { clientId: "helpdesk", clientSecret: "secret" };
const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;
let as;
beforeAll(async () => {
  as = await startPracticeIssuer();
});
afterAll(() => as.close());

const mint = (claims) => as.mint({ aud: resource, scope: "tickets:admin", ...claims });

const protectedHelpdesk = (verify) => helpdeskOn(ADAPTERS["node:http"], as, verify);

describe.each([
  ["JWKS", jwtVerifier],
  ["introspection", introspectionVerifier],
])("verifying by %s (AUTH-6)", (_name, verifier) => {
  test("only a good token for this server gets in", async () => {
    const { send } = await protectedHelpdesk(
      await verifier({ issuer: as.issuer, resource, ...credentials }),
    );
    const stranger = await startPracticeIssuer();
    onTestFinished(() => stranger.close());
    const claims = { iss: as.issuer, aud: resource, sub: "a", exp: inSeconds(60) };
    const bad = await Promise.all([
      mint({ aud: "https://billing.example/mcp" }),
      mint({ aud: `${resource}/other` }),
      mint({ aud: undefined }),
      mint({ iss: "https://other.example" }),
      mint({ exp: inSeconds(-1) }),
      mint({ exp: undefined }),
      mint({ nbf: inSeconds(60) }),
      mint({ sub: undefined }),
      mint({ cnf: { jkt: "key" } }),
      mint({ token_use: "refresh_token" }),
      mint({ token_type: "refresh_token" }),
      mint({ typ: "Refresh" }),
      mint({ events: {} }),
      mint({ nonce: "n", scope: undefined }),
      stranger.mint(claims),
      new UnsecuredJWT(claims).encode(),
      new SignJWT(claims)
        .setProtectedHeader({ alg: "HS256" })
        .sign(Buffer.from(JSON.stringify(as.jwks.keys[0]))),
      "junk",
    ]);
    const logged = loggedErrors();
    for (const token of bad) {
      const { status, headers } = await send(token);
      expect([status, readChallenge(headers).error]).toEqual([401, "invalid_token"]);
    }
    expect(logged[0]).toBe(
      `A token was refused: its aud is "https://billing.example/mcp", not "${resource}"`,
    );
    expect((await send(await mint({ aud: ["https://billing.example", resource] }))).status).toBe(
      200,
    );
  });

  test("the audience can be a client id, as Entra ID writes it", async () => {
    const options = { issuer: as.issuer, resource, audience: "api-id", onRefusal() {} };
    const verify = await verifier({ ...options, ...credentials });
    expect(await verify(await mint({ aud: "api-id" }))).toMatchObject({ id: "support-agent" });
    expect(await verify(await mint())).toBeUndefined();
  });

  test("an issuer that is down gives 503, not 401", async () => {
    const gone = await startPracticeIssuer();
    const { send } = await protectedHelpdesk(
      await verifier({ issuer: gone.issuer, resource, ...credentials }),
    );
    await gone.close();
    expect((await send(await gone.mint({ aud: resource }))).status).toBe(503);
  });
});

test.each([
  [{ typ: "at+jwt" }, { nbf: inSeconds(20) }, true],
  [{ typ: "JWT" }, { typ: "Bearer" }, true],
  [{}, { token_use: "access" }, true],
  [{ typ: "logout+jwt" }, {}, false],
  [{ typ: "dpop+jwt" }, {}, false],
])("a JWT with the header %j and the claims %j gets in: %s", async (header, claims, getsIn) => {
  const key = new Uint8Array(32);
  const verify = await jwtVerifier({ issuer: "i", resource, keys: () => key, onRefusal() {} });
  const token = new SignJWT({ iss: "i", aud: resource, sub: "a", exp: inSeconds(60), ...claims });
  const caller = await verify(
    await token.setProtectedHeader({ alg: "HS256", ...header }).sign(key),
  );
  expect(caller !== undefined).toBe(getsIn);
});

test("introspection asks once for a burst, forgets in time, and stays bounded", async () => {
  const verify = await introspectionVerifier({
    issuer: as.issuer,
    resource,
    ...credentials,
    maxCached: 2,
  });
  const [a, b, c] = await Promise.all(["a", "b", "c"].map((sub) => mint({ sub })));
  as.requests.length = 0;
  await Promise.all([a, a, a, b, c].map(verify));
  expect(as.requests).toHaveLength(3);
  as.revoke(a);
  as.revoke(c);
  expect([(await verify(c))?.id, await verify(a)]).toEqual(["c", undefined]);
  spyOn(Date, "now").mockReturnValue(Date.now() + 30_001);
  expect(await verify(c)).toBeUndefined();
});
