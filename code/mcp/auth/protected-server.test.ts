import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startPracticeIssuer } from "../../servers/practice-issuer.ts";
import { ADAPTERS, post } from "../../testing/index.suite.ts";
import { HttpTransport, McpClient } from "../client/index.ts";
import { readChallenge } from "../node/auth.ts";
import { modernRequest } from "../protocol/index.ts";
import { helpdeskOn, resource } from "./protected-helpdesk.suite.ts";

let as;
beforeAll(async () => {
  as = await startPracticeIssuer();
});
afterAll(() => as.close());

const mint = (claims) => as.mint({ aud: resource, scope: "tickets:admin", ...claims });

describe.each(Object.entries(ADAPTERS))("a protected server on %s", (_name, adapter) => {
  const protectedHelpdesk = (...args) => helpdeskOn(adapter, as, ...args);

  test("the challenge and the metadata use the public URL (AUTH-2, AUTH-3)", async () => {
    const { url, send } = await protectedHelpdesk();
    const { status, headers } = await send(undefined);
    expect([status, readChallenge(headers)]).toEqual([
      401,
      {
        resource_metadata: "https://mcp.example.com/.well-known/oauth-protected-resource/mcp",
        scope: "tickets:read tickets:write",
      },
    ]);
    const metadata = await fetch(new URL("/.well-known/oauth-protected-resource/mcp", url));
    expect(await metadata.json()).toMatchObject({ resource, authorization_servers: [as.issuer] });
    expect((await send("two words")).status).toBe(400);
    expect(
      (await post(`${url}?access_token=${await mint()}`, modernRequest(1, "tools/list"))).status,
    ).toBe(401);
  });

  test("each call needs its scopes, and broad ones imply narrow ones (AUTH-9, AUTH-10)", async () => {
    const { send, call } = await protectedHelpdesk();
    const writer = await mint({ scope: "tickets:write" });
    const ticket = (await call(writer, "open_ticket", { title: "Wi-Fi" })).result.structuredContent;
    expect((await call(writer, "get_ticket", ticket)).status).toBe(200);
    const { status, headers } = await call(writer, "delete_ticket", ticket);
    expect([status, readChallenge(headers)]).toMatchObject([
      403,
      { error: "insufficient_scope", scope: "tickets:read tickets:delete" },
    ]);
    const uri = `helpdesk://tickets/${ticket.ticketId}`;
    expect(
      (await send(await mint({ scope: "constructor" }), "resources/read", { uri })).status,
    ).toBe(403);
  });

  test("tickets, cursors and sealed state are bound to their caller", async () => {
    const { send, call } = await protectedHelpdesk();
    const [a, b] = await Promise.all([mint({ sub: "tenant-a" }), mint({ sub: "tenant-b" })]);
    const ticket = (await call(a, "open_ticket", { title: "Wi-Fi" })).result.structuredContent;
    expect((await call(b, "get_ticket", ticket)).result.isError).toBe(true);
    const page = (await send(a, "resources/list")).result;
    expect(page.cacheScope).toBe("private");
    expect((await send(b, "resources/list", { cursor: page.nextCursor })).error.code).toBe(-32602);
    const { requestState } = (await call(a, "delete_ticket", ticket)).result;
    expect((await call(b, "delete_ticket", ticket, { requestState })).error.code).toBe(-32602);
  });

  test("a stream does not outlive its token", async () => {
    const { url } = await protectedHelpdesk(async () => ({
      id: "a",
      scopes: ["tickets:read"],
      expiresAt: Date.now() + 100,
    }));
    await expect(
      new McpClient(new HttpTransport(url, { token: "brief" })).listen({}),
    ).resolves.toBeUndefined();
  });

  test("a page from an allowed origin can read every step", async () => {
    const Origin = "https://app.example";
    const { url } = await protectedHelpdesk(undefined, { allowedOrigins: [Origin] });
    const metadata = new URL("/.well-known/oauth-protected-resource/mcp", url);
    const asking = { Origin, "Access-Control-Request-Headers": "mcp-protocol-version" };
    const steps = [
      await post(url, undefined, asking, "OPTIONS"),
      await post(url, modernRequest(1, "tools/list"), { Origin }),
      await post(metadata, undefined, asking, "OPTIONS"),
      await post(metadata, undefined, { Origin }, "GET"),
    ];
    expect(
      steps.map(({ status, headers }) => [status, headers["access-control-allow-origin"]]),
    ).toEqual([
      [204, Origin],
      [401, Origin],
      [204, "*"],
      [200, "*"],
    ]);
    expect(steps[1].headers["access-control-expose-headers"]).toContain("WWW-Authenticate");
    expect(steps[2].headers["access-control-allow-headers"]).toContain("*");
  });
});
