import { isDeepStrictEqual } from "node:util";

import { ErrorCode, MetaKey, PROTOCOL_VERSION } from "../../mcp/protocol/index.ts";
import type { Attempt, Connection } from "../connection.ts";
import { expectError, failUnless, fieldsOf, skipIfBlocked, skipUnless } from "../outcome.ts";
import { type Checks, harmlessMethod, namesIn, readLists, type Survey } from "../survey.ts";
import { type Ending, endProcess, STDIO_CHECKS } from "./stdio.ts";

/** What a connection that has been used does, beside what a new one does. */
export interface Comparison extends Ending {
  survey: Survey;
  used: Sample;
  fresh: Sample;
  /** Only taken if the lists have differed. */
  third?: Sample;
  notified?: Attempt[];
  initialize: Attempt;
}

interface Sample {
  malformed: Attempt[];
  unknownVersion: Attempt;
  lists: Survey["lists"];
}

const UNKNOWN_VERSION = "2099-12-31";

/** Uses up the survey's connection. On stdio, one process ends before the next one starts. */
export async function compareConnections(
  survey: Survey,
  connect: () => Connection,
): Promise<Comparison> {
  const { connection, isHttp } = survey;
  // Earlier checks have hung up on HTTP, so this may be a new socket.
  // The lists are read on it first, so that it has a history for the comparison.
  const first = isHttp ? await readLists(connection) : survey.lists;
  const used = await sample(connection, survey);
  const notified = isHttp
    ? undefined
    : [await connection.notify("notifications/probe"), await connection.ask("server/discover")];
  const ending = await endProcess(connection);

  const second = connect();
  const fresh = await sample(second, survey);
  const initialize = await second.initialize();
  // Now that we know that it has no legacy era, a request with no version has only one meaning.
  if (!isHttp && !initialize.result) {
    fresh.malformed.push(await without(second, survey, MetaKey.protocolVersion));
  }
  await second.transport.close();

  const third = sameLists(fresh.lists, first) ? undefined : await sample(connect(), survey);
  return {
    survey: { ...survey, lists: first },
    used,
    fresh,
    third,
    notified,
    ...ending,
    initialize,
  };
}

function without(connection: Connection, survey: Survey, key: string): Promise<Attempt> {
  const headers = { "MCP-Protocol-Version": PROTOCOL_VERSION };
  return connection.ask(harmlessMethod(survey), { _meta: { [key]: undefined } }, { headers });
}

async function sample(connection: Connection, survey: Survey): Promise<Sample> {
  const method = harmlessMethod(survey);
  const malformed = [await without(connection, survey, MetaKey.clientCapabilities)];
  // On stdio, a dual-era server may take a request with no version for a legacy one, and stay so.
  if (survey.isHttp) malformed.push(await without(connection, survey, MetaKey.protocolVersion));
  const unknownVersion = await connection.ask(method, {
    _meta: { [MetaKey.protocolVersion]: UNKNOWN_VERSION },
  });
  return { malformed, unknownVersion, lists: await readLists(connection) };
}

function sameLists(a: Survey["lists"], b: Survey["lists"]): boolean {
  const contents = (lists: Survey["lists"]) =>
    Object.values(lists).map((list) => namesIn(list).sort());
  return isDeepStrictEqual(contents(a), contents(b));
}

export const CONNECTION_CHECKS: Checks<Comparison> = {
  "META-2"({
    fresh: {
      malformed: [noCapabilities, noVersion],
    },
  }) {
    if (noCapabilities)
      expectError(
        noCapabilities,
        "A request with no clientCapabilities",
        [ErrorCode.InvalidParams],
        400,
      );
    // The header then has a version that the body lacks, so a mismatch is a fair answer too.
    if (noVersion)
      expectError(
        noVersion,
        "A request with no protocolVersion",
        [ErrorCode.InvalidParams, ErrorCode.HeaderMismatch],
        400,
      );
  },

  "VER-1"({ survey, used, fresh }) {
    for (const { unknownVersion: attempt } of [fresh, used]) {
      // The official SDK judges a stdio process by its first request. That is shown, but fails nothing.
      const isPinned = !survey.isHttp && attempt !== fresh.unknownVersion && attempt.result;
      skipUnless(
        !isPinned,
        "A new process refuses an unknown version, but one that is in use serves it. The spec wants it refused on every request.",
      );
      expectError(attempt, "An unknown version", [ErrorCode.UnsupportedProtocolVersion], 400);
      const { supported, requested } = fieldsOf(attempt.error?.data);
      failUnless(
        Array.isArray(supported) && supported.length > 0,
        "data.supported lists no version.",
        attempt,
      );
      failUnless(
        requested === UNKNOWN_VERSION,
        "data.requested is not the version that was sent.",
        attempt,
      );
    }
  },

  "META-4"({ used, fresh }) {
    skipUnless(
      fresh.malformed.every(({ error }) => error),
      "Incomplete metadata is not refused even on a new connection.",
    );
    const served = used.malformed.find(({ result }) => result);
    failUnless(
      !served,
      "Incomplete metadata is refused on a new connection, but served after other requests.",
      served,
    );
  },

  "RES-5"({ survey, used, fresh, third }) {
    const samples = [survey, used, fresh, third ?? fresh];
    const pages = samples.flatMap(({ lists }) =>
      Object.values(lists).flatMap((list) => list.pages),
    );
    skipUnless(
      pages.some(({ result }) => result) && !pages.some(({ failure }) => failure),
      "The lists could not be read.",
    );
    for (const page of pages) skipIfBlocked(page);
    const isSteady = sameLists(survey.lists, used.lists);
    if (isSteady && !third) return;
    const shown = (sampled: Sample) => sampled.lists["tools/list"].pages[0];
    failUnless(
      third,
      "A list changed with use, and a new connection has the old one.",
      shown(used),
    );
    const isPerConnection = isSteady && !sameLists(fresh.lists, third.lists);
    failUnless(!isPerConnection, "Each connection gets a list of its own.", shown(third));
    skipUnless(false, "A list changed while the probe ran, which is allowed.");
  },

  "RPC-4"({ notified }) {
    skipUnless(notified, "On HTTP, this is HTTP-4.");
    for (const attempt of notified) {
      const isStray = (message: unknown): boolean =>
        !fieldsOf(message).method && (fieldsOf(message).id ?? null) === null;
      failUnless(!attempt.received.some(isStray), "A notification got a response.", attempt);
    }
  },

  ...STDIO_CHECKS,

  "ERA-6"({ initialize }) {
    skipUnless(!initialize.result, "The server speaks the legacy era too.");
    skipIfBlocked(initialize);
    const isNamed = JSON.stringify(initialize.error ?? "").includes(PROTOCOL_VERSION);
    failUnless(
      isNamed,
      "The answer to initialize does not name the server's versions.",
      initialize,
    );
  },

  async "ERA-7"({ survey: { isHttp, connection, discovery }, initialize }) {
    skipUnless(isHttp, "This is a rule of HTTP.");
    skipUnless(!initialize.result, "The server speaks the legacy era too.");
    failUnless(
      !discovery.headers?.["mcp-session-id"],
      "The server issued a session id.",
      discovery,
    );
    const headers = { "Mcp-Session-Id": "left-over", "Last-Event-ID": "7" };
    const stale = await connection.ask("server/discover", {}, { headers });
    skipIfBlocked(stale);
    const isIgnored = !stale.headers?.["mcp-session-id"] && (stale.result || !discovery.result);
    failUnless(isIgnored, "Mcp-Session-Id and Last-Event-ID were not ignored.", stale);
    for (const verb of ["GET", "DELETE"]) {
      const attempt = await connection.sendVerb(verb);
      skipIfBlocked(attempt);
      failUnless(attempt.status === 405, `${verb} got HTTP ${attempt.status}, not 405.`, attempt);
    }
  },
};
