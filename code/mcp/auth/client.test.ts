import { describe, expect, onTestFinished, test } from "vitest";
import { fc, scriptedHttp } from "../../testing/index.suite.ts";
import { McpClient } from "../client/index.ts";
import { discoverResource, OAuthTransport, readChallenge } from "../node/auth.ts";
import { secureUrl } from "./outbound.ts";

const resource = "https://mcp.example.com/mcp";

test.each([
  [(issuer) => ({ issuer: `${issuer}/`, clientId: "app" }), "down to a slash at the end"],
  [() => undefined, 'HTTP 400: "invalid_redirect_uri", "No loopback here"'],
])("a sign-in that cannot get a client id says why", async (registered, cause) => {
  const { url } = await scriptedHttp((_message, response, { url: path, headers }) => {
    const issuer = `http://${headers.host}`;
    const [status, body] = {
      "/.well-known/oauth-protected-resource/mcp": [
        200,
        { resource: issuer, authorization_servers: [issuer] },
      ],
      "/.well-known/oauth-authorization-server": [
        200,
        {
          issuer,
          registration_endpoint: `${issuer}/register`,
          code_challenge_methods_supported: ["S256"],
        },
      ],
      "/register": [400, { error: "invalid_redirect_uri", error_description: "No loopback here" }],
    }[path] ?? [401, {}];
    response.writeHead(status).end(JSON.stringify(body));
  });
  const transport = new OAuthTransport(url, {
    preRegistered: registered(url.origin),
    openBrowser() {},
  });
  onTestFinished(() => transport.close());
  await expect(new McpClient(transport).discover()).rejects.toThrow(cause);
});

describe("what a server tells the client", () => {
  test("any quoted value is read back, and other schemes are ignored", () => {
    fc.assert(
      fc.property(fc.string(), (scope) => {
        const header = `Basic realm="a, Bearer scope=x", bearer error=invalid_token, Scope = "${scope.replace(/["\\]/g, "\\$&")}", DPoP scope="y"`;
        expect(readChallenge({ "www-authenticate": header })).toEqual({
          error: "invalid_token",
          scope,
        });
      }),
    );
  });

  test("only https is followed, and a remote party cannot point at this machine", () => {
    const remote = new URL(resource);
    for (const url of [
      "http://login.example",
      "file:///etc/passwd",
      "javascript:1",
      "https://localhost/",
      "http://127.0.0.1/",
    ]) {
      expect(() => secureUrl(url, remote)).toThrow("not an https URL");
    }
    expect(secureUrl("https://login.example", remote).host).toBe("login.example");
  });

  test("metadata for another resource is refused", async () => {
    const { url } = await scriptedHttp(
      (_message, response) =>
        void response.end(JSON.stringify({ resource, authorization_servers: ["x"] })),
    );
    await expect(discoverResource(url)).rejects.toThrow("not for this server");
  });
});
