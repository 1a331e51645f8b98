import { type JWTVerifyGetKey, jwtVerify } from "jose";
import { ErrorCode, McpError } from "mcp-workbook/protocol";
import type { Caller } from "mcp-workbook/server";
import { todo } from "mcp-workbook/todo";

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
  return todo("verify the bearer token, and return its caller or throw unauthorized(...)");
}
