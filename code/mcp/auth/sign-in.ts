import * as oauth from "oauth4webapi";
import { listenForRedirect } from "#platform/redirect";
import { conceal } from "../client/conceal.ts";
import { Deadline } from "../client/deadline.ts";
import type { Challenge } from "./challenge.ts";
import { discoverIssuer, discoverResource } from "./discovery.ts";
import { oauthOptions, secureUrl } from "./outbound.ts";
import type { RedirectListener } from "./redirect-listener.ts";
import { type Registration, type RegistrationOptions, register } from "./registration.ts";

export interface SignInOptions extends RegistrationOptions {
  /** Takes the user to the issuer's page, or tells them where to go. */
  openBrowser(url: URL): unknown;
  /** For an issuer that wants an exact redirect URI. By default, a free port. */
  redirectPort?: number;
  /** For a web page, which has no port to listen on. On Node, the default is a loopback port. */
  redirect?: RedirectListener;
}

interface Grant extends Registration {
  server: oauth.AuthorizationServer;
  resource: string;
}

const SIGN_IN_MS = 5 * 60_000;

/** The authorization code flow for one MCP server. Tokens are kept in memory only. */
export class SignIn {
  readonly #url: URL;
  readonly #options: SignInOptions;
  readonly #registrations = new Map<string, Registration>();
  readonly #closing = new AbortController();
  #redirect: RedirectListener | undefined;
  #held: { issuer: string; scopes: string[]; tokens: oauth.TokenEndpointResponse } | undefined;

  constructor(url: URL, options: SignInOptions) {
    this.#url = secureUrl(url.href);
    this.#options = options;
  }

  get token(): string | undefined {
    return this.#held?.tokens.access_token;
  }

  /** Gets a token that answers the challenge, by refreshing if that can be enough. */
  async answer(challenge: Challenge, mayRefresh: boolean): Promise<void> {
    const { fetch, redirect, redirectPort } = this.#options;
    const metadata = await discoverResource(this.#url, challenge.resource_metadata, fetch);
    const { resource, authorization_servers: issuers } = metadata;
    const issuer =
      issuers.find((name) => name === this.#options.preRegistered?.issuer) ?? issuers[0];
    if (this.#held?.issuer !== issuer) this.#held = undefined;
    const server = await discoverIssuer(issuer, this.#url, fetch);
    if (!server.code_challenge_methods_supported?.includes("S256")) {
      throw new Error(`${issuer} does not offer PKCE with S256, so signing in there is not safe`);
    }
    this.#redirect ??= redirect ?? (await listenForRedirect(redirectPort));
    const registration =
      this.#registrations.get(issuer) ??
      (await register(server, this.#redirect.uri, this.#options));
    this.#registrations.set(issuer, registration);

    const grant = { ...registration, server, resource };
    if (mayRefresh && (await this.#refresh(grant))) return;
    // Stepping up keeps the earlier scopes, or other calls would start to fail (AUTH-12).
    const wanted = challenge.scope?.split(" ") ?? metadata.scopes_supported ?? [];
    const scopes = [...new Set([...(this.#held?.scopes ?? []), ...wanted])];
    this.#held = { issuer, scopes, tokens: await this.#authorize(grant, scopes, this.#redirect) };
  }

  /** An issuer's error message may repeat what we sent to it. */
  hideSecrets(text: string): string {
    const { access_token, refresh_token } = this.#held?.tokens ?? {};
    const secrets = [access_token, refresh_token, this.#options.preRegistered?.clientSecret];
    return secrets.reduce<string>((rest, secret) => conceal(rest, secret, "[hidden]"), text);
  }

  close(): void {
    this.#closing.abort();
    this.#redirect?.close();
  }

  async #authorize(grant: Grant, scopes: string[], redirect: RedirectListener) {
    const { server, client, credentials, resource } = grant;
    const verifier = oauth.generateRandomCodeVerifier();
    const state = oauth.generateRandomState();
    const url = secureUrl(server.authorization_endpoint);
    const query = {
      response_type: "code",
      client_id: client.client_id,
      redirect_uri: redirect.uri,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
      scope: scopes.join(" "),
      resource,
      state,
    };
    for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);

    const deadline = new Deadline("the sign-in", SIGN_IN_MS, this.#closing.signal);
    const [returned] = await Promise.all([
      redirect.waitFor(state, deadline.signal),
      this.#options.openBrowser(url),
    ]).finally(() => deadline.clear());
    // This checks `iss` before the code goes anywhere (AUTH-15).
    const code = oauth.validateAuthResponse(server, client, returned, state);
    const response = await oauth.authorizationCodeGrantRequest(
      server,
      client,
      credentials,
      code,
      redirect.uri,
      verifier,
      { ...oauthOptions(this.#options.fetch), additionalParameters: { resource } },
    );
    return oauth.processAuthorizationCodeResponse(server, client, response);
  }

  async #refresh({ server, client, credentials, resource }: Grant): Promise<boolean> {
    const held = this.#held;
    const refreshToken = held?.tokens.refresh_token;
    if (!held || !refreshToken) return false;
    const options = { ...oauthOptions(this.#options.fetch), additionalParameters: { resource } };
    const response = await oauth.refreshTokenGrantRequest(
      server,
      client,
      credentials,
      refreshToken,
      options,
    );
    if (!response.ok) return false;
    const tokens = await oauth.processRefreshTokenResponse(server, client, response);
    held.tokens = { refresh_token: refreshToken, ...tokens };
    return true;
  }
}
