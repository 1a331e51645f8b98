import type { IncomingMessage, RequestListener } from "node:http";
import { ErrorCode, McpError } from "../protocol/errors.ts";
import type { JsonRpcRequest } from "../protocol/messages.ts";
import type { Caller, Endpoint } from "../server/endpoint.ts";
import { type RunningServer, type ServeOptions, serveHttp } from "../server/serve-http.ts";
import type { TokenVerifier } from "./claims.ts";
import { resourceMetadataUrl } from "./discovery.ts";
import { secureUrl } from "./outbound.ts";

export interface ScopePolicy {
  /** What a client should ask for at first. */
  basic: readonly string[];
  /** Every scope that this request needs. */
  required(request: JsonRpcRequest): readonly string[];
  /** The narrower scopes that each broad one grants (AUTH-10). */
  implies?: Record<string, readonly string[]>;
}

export interface Protection {
  /** The URL that clients use. Behind a proxy, the request's own URL is not it. */
  resource: string;
  issuer: string;
  verify: TokenVerifier;
  scopes: ScopePolicy;
  /** Hears why a token could not be checked. Writes to stderr by default. */
  onError?: (message: string) => void;
}

const BEARER = /^Bearer +([\w.~+/-]+=*)$/i;

/** Serves an endpoint as an OAuth 2.1 resource server. */
export function serveProtected(
  endpoint: Endpoint,
  protection: Protection,
  options: ServeOptions = {},
): Promise<RunningServer> {
  const url = secureUrl(protection.resource);
  const metadata = metadataRoute(protection);
  return serveHttp(withScopes(endpoint, protection), {
    allowedHosts: [url.hostname],
    allowedOrigins: [url.origin],
    ...options,
    authenticate: (request) => authenticate(request, protection),
    routes: {
      ...options.routes,
      [new URL(resourceMetadataUrl(url)).pathname]: metadata,
      "/.well-known/oauth-protected-resource": metadata,
    },
  });
}

async function authenticate({ headers }: IncomingMessage, protection: Protection): Promise<Caller> {
  const { verify, scopes, onError = console.error } = protection;
  const { authorization = "" } = headers;
  const refuse = (status: number, message: string, error?: string): McpError =>
    challenge(protection, { status, message, error, scopes: scopes.basic });

  // #region authenticate
  // A request with no credentials gets no error code (RFC 6750).
  if (!/^Bearer( |$)/i.test(authorization)) {
    throw refuse(401, "This server needs a bearer token");
  }
  const token = BEARER.exec(authorization)?.[1];
  if (!token) throw refuse(400, "The token is malformed", "invalid_request");

  const caller = await verify(token).catch((error: Error) => {
    // The token may be good, so 401 would send its user to sign in for nothing.
    onError(`A token could not be checked: ${error.message}`);
    throw new McpError(ErrorCode.Unavailable, "Tokens cannot be checked now");
  });
  if (!caller) throw refuse(401, "The token is not valid", "invalid_token");
  // #endregion
  return { ...caller, scopes: withImplied(caller.scopes ?? [], scopes) };
}

function withImplied(granted: readonly string[], { implies = {} }: ScopePolicy): string[] {
  const all = new Set(granted);
  for (const scope of all) {
    if (Object.hasOwn(implies, scope))
      for (const narrower of implies[scope] ?? []) all.add(narrower);
  }
  return [...all];
}

function withScopes(endpoint: Endpoint, protection: Protection): Endpoint {
  return {
    limits: endpoint.limits,
    receive: (message, exchange) => endpoint.receive(message, exchange),
    endSubscriptions: () => endpoint.endSubscriptions(),
    async handle(request, exchange) {
      const scopes = protection.scopes.required(request);
      if (scopes.every((scope) => exchange.caller?.scopes?.includes(scope))) {
        return endpoint.handle(request, exchange);
      }
      // All that the call needs, so that one more sign-in is enough (AUTH-9).
      const message = `This request needs the scope ${scopes.join(" ")}`;
      const refusal = { status: 403, message, error: "insufficient_scope", scopes };
      return challenge(protection, refusal).toReply(request.id);
    },
  };
}

interface Refusal {
  status: number;
  message: string;
  error: string | undefined;
  scopes: readonly string[];
}

function challenge(
  { resource }: Protection,
  { status, message, error, scopes }: Refusal,
): McpError {
  const parameters = [
    error && `error="${error}"`,
    `resource_metadata="${resourceMetadataUrl(new URL(resource))}"`,
    scopes.length > 0 && `scope="${scopes.join(" ")}"`,
  ];
  const headers = { "WWW-Authenticate": `Bearer ${parameters.filter(Boolean).join(", ")}` };
  return new McpError(ErrorCode.Refused, message, { status, headers });
}

function metadataRoute({ resource, issuer, scopes }: Protection): RequestListener {
  const body = JSON.stringify({
    resource,
    authorization_servers: [issuer],
    scopes_supported: scopes.basic.length > 0 ? scopes.basic : undefined,
    bearer_methods_supported: ["header"],
  });
  return (_request, response) => {
    // The metadata is public, and a client in a browser has to be able to read it.
    response
      .writeHead(200, { "Content-Type": "application/json", "Access-Control-Allow-Origin": "*" })
      .end(body);
  };
}
