import { ErrorCode, type JsonObject, PROTOCOL_VERSION } from "../../mcp/protocol/index.ts";
import type { Attempt } from "../connection.ts";
import { expectError, failUnless, resultOrSkip, skipIfBlocked, skipUnless } from "../outcome.ts";
import type { Checks, Survey } from "../survey.ts";
import { missingName, missingUri } from "./features.ts";
import { urlOf } from "./http.ts";

type Headers = Record<string, string | undefined>;

/** Sends a request about something that does not exist, so that it changes nothing. */
type NamedRequest = (
  name: (target: string) => string | undefined,
  ending?: string,
) => Promise<Attempt>;

const NO_NAMES = "Mcp-Name could not be tried. That needs a resource, a prompt, or --tool.";

function discoverWith(survey: Survey, headers: Headers): Promise<Attempt> {
  urlOf(survey);
  resultOrSkip(survey.discovery);
  return survey.connection.ask("server/discover", {}, { headers });
}

/** One for each method that has an Mcp-Name, and that this server can be sent. */
async function namedRequests(survey: Survey): Promise<NamedRequest[]> {
  urlOf(survey);
  const { connection, capabilities, call } = survey;
  const about =
    (method: string, key: string, target: string, more: JsonObject = {}): NamedRequest =>
    (name, ending = "") => {
      const headers = { "Mcp-Name": name(target + ending) };
      return connection.ask(method, { ...more, [key]: target + ending }, { headers });
    };
  const prompt = about("prompts/get", "name", missingName());
  const offered = [
    ...(capabilities.resources ? [about("resources/read", "uri", missingUri())] : []),
    ...(capabilities.prompts ? [prompt] : []),
    ...(call ? [about("tools/call", "name", missingName(), { arguments: {} })] : []),
  ];
  if (offered.length > 0) return offered;
  // A server with only tools may still check the headers before it looks for the method.
  skipUnless((await prompt(() => "another")).error?.code === ErrorCode.HeaderMismatch, NO_NAMES);
  return [prompt];
}

function expectMismatch(attempt: Attempt, what: string, ...alsoFine: number[]): void {
  // A gateway may refuse with a bare 400.
  if (attempt.status === 400 && !attempt.error) return;
  expectError(attempt, what, [ErrorCode.HeaderMismatch, ...alsoFine], 400);
}

export const HEADER_CHECKS: Checks = {
  async "HDR-3"(survey) {
    const method = (value?: string) => discoverWith(survey, { "Mcp-Method": value });
    expectMismatch(await method(undefined), "A request with no Mcp-Method");
    expectMismatch(await method("tools/list"), "An Mcp-Method that is not the body's");

    const version = (value?: string) => discoverWith(survey, { "MCP-Protocol-Version": value });
    const unsupported = ErrorCode.UnsupportedProtocolVersion;
    expectMismatch(
      await version("2099-12-31"),
      "A version header that is not the body's",
      unsupported,
    );
    const unversioned = await version(undefined);
    // A server that also speaks the legacy era may take this for a legacy request, and refuse it as one.
    if (unversioned.result || !(await survey.connection.initialize()).result) {
      expectMismatch(unversioned, "A request with no MCP-Protocol-Version");
    }

    for (const send of await namedRequests(survey)) {
      expectMismatch(await send(() => undefined), "A request with no Mcp-Name");
      expectMismatch(await send(() => "another"), "An Mcp-Name that is not the body's");
      expectMismatch(await send((target) => target, "é"), "An Mcp-Name with a bare é in it");
    }
  },

  async "HDR-5"(survey) {
    const [send] = (await namedRequests(survey)) as [NamedRequest];
    const wrapped = await send((target) => `=?base64?${btoa(target)}?=`);
    skipIfBlocked(wrapped);
    const isMismatch = ({ error }: Attempt): boolean => error?.code === ErrorCode.HeaderMismatch;
    failUnless(!isMismatch(wrapped), "A wrapped Mcp-Name was taken for a mismatch.", wrapped);
    skipUnless(isMismatch(await send(() => "another")), "The server does not compare Mcp-Name.");
    expectMismatch(await send((target) => `=?BASE64?${btoa(target)}?=`), "A marker in upper case");
    expectMismatch(
      await send((target) => `=?base64?${btoa(target)}`),
      "A wrapper with no end marker",
    );
  },

  async "HDR-6"(survey) {
    const attempt = await discoverWith(survey, {
      "Mcp-Method": undefined,
      "MCP-Protocol-Version": undefined,
      "mCP-mETHOD": "server/discover",
      "mcp-protocol-VERSION": PROTOCOL_VERSION,
    });
    skipIfBlocked(attempt);
    failUnless(attempt.result, "Header names in another case were not recognized.", attempt);
    const method = (value: string) => discoverWith(survey, { "Mcp-Method": value });
    skipUnless(!(await method("tools/list")).result, "The server does not compare Mcp-Method.");
    expectMismatch(await method("SERVER/DISCOVER"), "An Mcp-Method in another case");
  },
};
