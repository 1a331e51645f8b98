import { readChallenge } from "../../mcp/auth/challenge.ts";
import { ErrorCode, PROTOCOL_VERSION } from "../../mcp/protocol/index.ts";
import type { Exchange } from "../connection.ts";
import { demand, demandError, need, needAnswer, needResult } from "../outcome.ts";
import type { Checks, Survey } from "../survey.ts";
import { missingName, missingUri } from "./features.ts";

const DISCOVER = "server/discover";

function urlOf({ connection: { transport } }: Pick<Survey, "connection">): URL {
  need(transport.kind === "http", "This is a rule of HTTP.");
  return transport.url;
}

/** A request that has an Mcp-Name and changes nothing. */
function namedRequest({ capabilities }: Survey) {
  const target = capabilities.resources ? missingUri() : missingName();
  if (capabilities.resources) return { method: "resources/read", params: { uri: target }, target };
  return capabilities.prompts
    ? { method: "prompts/get", params: { name: target }, target }
    : undefined;
}

function demandMismatch(exchange: Exchange, what: string, ...alsoFine: number[]): void {
  // A gateway may refuse with a bare 400.
  if (exchange.status === 400 && !exchange.error) return;
  demandError(exchange, what, [ErrorCode.HeaderMismatch, ...alsoFine], 400);
}

export const HTTP_CHECKS: Checks = {
  async "HTTP-4"(survey) {
    urlOf(survey);
    const exchange = await survey.connection.notify("notifications/probe");
    const { status = 0, headers = {} } = exchange;
    demand(
      status === 202 || status >= 400,
      `A notification got ${status ? `HTTP ${status}` : "no reply"}.`,
      exchange,
    );
    demand(status !== 202 || !Number(headers["content-length"]), "The 202 has a body.", exchange);
  },

  async "HTTP-5"(survey) {
    const isLocal = /^(localhost|127\..*|\[::1\])$/.test(urlOf(survey).hostname);
    const exchange = await survey.connection.ask(
      DISCOVER,
      {},
      { headers: { Origin: "https://probe.invalid" } },
    );
    if (exchange.status === 403) return;
    needAnswer(exchange);
    need(isLocal, "A remote server may allow any origin.");
    demand(
      false,
      `A page from https://probe.invalid got HTTP ${exchange.status}, not 403.`,
      exchange,
    );
  },

  async "HDR-3"(survey) {
    urlOf(survey);
    needResult(survey.discovery);
    const { connection } = survey;
    const discover = (headers: Record<string, string | undefined>) =>
      connection.ask(DISCOVER, {}, { headers });
    demandMismatch(await discover({ "Mcp-Method": undefined }), "A request with no Mcp-Method");
    demandMismatch(
      await discover({ "Mcp-Method": "tools/list" }),
      "An Mcp-Method that is not the body's",
    );
    const version = await discover({ "MCP-Protocol-Version": "2099-12-31" });
    demandMismatch(
      version,
      "A version header that is not the body's",
      ErrorCode.UnsupportedProtocolVersion,
    );
    const named = namedRequest(survey);
    if (!named) return;
    const exchange = await connection.ask(named.method, named.params, {
      headers: { "Mcp-Name": "another" },
    });
    demandMismatch(exchange, "An Mcp-Name that is not the body's");
  },

  async "HDR-5"(survey) {
    urlOf(survey);
    const named = namedRequest(survey);
    need(named, "The server has no resources or prompts to name.");
    const headers = { "Mcp-Name": `=?base64?${btoa(named.target)}?=` };
    const exchange = await survey.connection.ask(named.method, named.params, { headers });
    needAnswer(exchange);
    demand(
      exchange.error?.code !== ErrorCode.HeaderMismatch,
      "A wrapped Mcp-Name was taken for a mismatch.",
      exchange,
    );
  },

  async "HDR-6"(survey) {
    urlOf(survey);
    needResult(survey.discovery);
    const headers = {
      "Mcp-Method": undefined,
      "MCP-Protocol-Version": undefined,
      "mCP-mETHOD": DISCOVER,
      "mcp-protocol-VERSION": PROTOCOL_VERSION,
    };
    const exchange = await survey.connection.ask(DISCOVER, {}, { headers });
    needAnswer(exchange);
    demand(exchange.result, "Header names in another case were not recognized.", exchange);
  },
};

async function challengeOf(survey: Pick<Survey, "connection">) {
  const url = urlOf(survey);
  const exchange = await survey.connection.ask(
    DISCOVER,
    {},
    { headers: { Authorization: undefined } },
  );
  need(exchange.status === 401, "The server does not ask for a token.");
  return { url, exchange, challenge: readChallenge(exchange.headers) };
}

/** These can run with no token. */
export const AUTH_CHECKS: Checks<Pick<Survey, "connection">> = {
  async "AUTH-1"(survey) {
    const { url, exchange, challenge } = await challengeOf(survey);
    const named = challenge.resource_metadata;
    const isElsewhere =
      named !== undefined && URL.canParse(named) && new URL(named).origin !== url.origin;
    need(!isElsewhere, "The metadata is at another origin, which the probe does not visit.");
    const { discoverResource } = await import("../../mcp/auth/discovery.ts");
    await discoverResource(url, named).catch(({ message }) =>
      demand(false, `${message}.`, exchange),
    );
  },

  async "AUTH-6"(survey) {
    await challengeOf(survey);
    const headers = { Authorization: "Bearer not-a-real-token" };
    const exchange = await survey.connection.ask(DISCOVER, {}, { headers });
    if (exchange.status === 401) return;
    need(exchange.status !== 400, "The server took the made-up token for a malformed request.");
    needAnswer(exchange);
    demand(false, `A made-up token got HTTP ${exchange.status}, not 401.`, exchange);
  },
};
