import { type JWTVerifyGetKey, jwtVerify } from "jose";
import { ErrorCode, McpError } from "mcp-workbook/protocol";
import type { Caller } from "mcp-workbook/server";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

export interface Settings {
  issuer: string;
  /** The issuer's public keys. They are in memory, so using them needs no network. */
  keys: JWTVerifyGetKey;
  /** This server's public URL. */
  resource: string;
  metadataUrl: string;
  /** What a client should ask for at first. Never empty. */
  basicScopes: readonly string[];
}

function unauthorized(challenge: string): McpError {
  return new McpError(
    ErrorCode.Refused,
    "This server needs a valid bearer token",
    {
      status: 401,
      headers: { "WWW-Authenticate": challenge },
    },
  );
}

export async function authenticate(
  authorization: string | undefined,
  { issuer, keys, resource, metadataUrl, basicScopes }: Settings,
): Promise<Caller> {
  // <solution>
  const challenge = `Bearer resource_metadata="${metadataUrl}", scope="${basicScopes.join(" ")}"`;
  const token = authorization?.match(/^Bearer +(.+)/i)?.[1];
  if (!token) throw unauthorized(challenge);

  const expected = { issuer, audience: resource };
  // The keys are in memory, so any failure here is the token's fault.
  const verified = await jwtVerify(token, keys, expected).catch(() => null);
  const { sub, exp, scope } = verified?.payload ?? {};
  // jose checks `exp` only if it is there, and a token without one would last for ever.
  if (typeof sub !== "string" || sub === "" || exp === undefined) {
    throw unauthorized(`${challenge}, error="invalid_token"`);
  }

  const scopes =
    typeof scope === "string" ? scope.split(" ").filter(Boolean) : [];
  return { id: sub, scopes, expiresAt: exp * 1000 };
  // <stub>
  //| return todo("verify the bearer token, and return its caller or throw unauthorized(...)");
  // </solution>
}
