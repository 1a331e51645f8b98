import { onTestFinished } from "vitest";
import { HELPDESK_SCOPES } from "../../servers/helpdesk/scopes.ts";
import { createHelpdesk, FileStore } from "../../servers/index.ts";
import { KEY, post, scratchFolder } from "../../testing/index.suite.ts";
import { jwtVerifier } from "../node/auth.ts";
import { modernRequest } from "../protocol/index.ts";

export const resource = "https://mcp.example.com/mcp";

/** The helpdesk on one of the HTTP adapters, for tokens from the issuer `as`. */
export async function helpdeskOn({ protect }, as, verify, options) {
  const store = await FileStore.open(scratchFolder());
  const protection = {
    resource,
    issuer: as.issuer,
    scopes: HELPDESK_SCOPES,
    onError() {},
    verify: verify ?? (await jwtVerifier({ issuer: as.issuer, resource })),
  };
  const { url } = await protect(createHelpdesk(store, { sealingKey: KEY }), protection, options);
  onTestFinished(() => store.close());
  const send = (token, method = "server/discover", params = {}) =>
    post(url, modernRequest(1, method, params, { elicitation: {} }), {
      Authorization: token && `Bearer ${token}`,
    });
  return {
    url,
    send,
    call: (token, name, args, more) =>
      send(token, "tools/call", { name, arguments: args, ...more }),
  };
}
