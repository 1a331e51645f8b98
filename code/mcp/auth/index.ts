export { type Challenge, readChallenge } from "./challenge.ts";
export type { TokenVerifier } from "./claims.ts";
export { discoverResource, type ResourceMetadata, resourceMetadataUrl } from "./discovery.ts";
export { introspectionVerifier } from "./introspection.ts";
export { jwtVerifier } from "./jwt.ts";
export { OAuthTransport } from "./oauth-transport.ts";
export { type Protection, type ScopePolicy, serveProtected } from "./resource-server.ts";
export { type ScopeTable, scopesByName } from "./scopes.ts";
export type { SignInOptions } from "./sign-in.ts";
