import {
  ErrorCode,
  isObject,
  MetaKey,
  PROTOCOL_VERSION,
  quoted,
} from "../../mcp/protocol/index.ts";
import {
  expectError,
  failUnless,
  fieldsOf,
  isText,
  resultOrSkip,
  skipIfBlocked,
  skipUnless,
} from "../outcome.ts";
import { CAPABILITY_OF, type Checks, harmlessMethod, skipUnlessDeclared } from "../survey.ts";

const DISCOVER = "server/discover";

export const REQUEST_CHECKS: Checks = {
  "VER-3"({ discovery }) {
    const { supportedVersions: versions, capabilities } = discovery.result ?? {};
    failUnless(discovery.result, "server/discover gave no result.", discovery);
    failUnless(
      Array.isArray(versions) && versions.every(isText),
      "supportedVersions is not a list of strings.",
      discovery,
    );
    failUnless(
      versions.includes(PROTOCOL_VERSION),
      `It served ${PROTOCOL_VERSION}, but does not list it.`,
      discovery,
    );
    failUnless(isObject(capabilities), "capabilities is not an object.", discovery);
  },

  "VER-4"({ discovery, capabilities, lists }) {
    resultOrSkip(discovery);
    for (const [method, name] of Object.entries(CAPABILITY_OF)) {
      const {
        pages: [page],
        items,
      } = lists[method as keyof typeof lists];
      if (!page) continue;
      failUnless(
        capabilities[name] || items.length === 0,
        `It lists ${name}, but does not declare them.`,
        page,
      );
      // Templates are optional even for a server with resources.
      if (!capabilities[name] || method === "resources/templates/list") continue;
      skipIfBlocked(page);
      failUnless(
        Array.isArray(page.result?.[name]),
        `It declares ${name}, but ${method} gave no list.`,
        page,
      );
    }
  },

  "VER-5"({ capabilities, discovery }) {
    const ids = Object.keys(fieldsOf(capabilities.extensions));
    skipUnless(ids.length > 0, "The server declares no extensions.");
    for (const id of ids)
      failUnless(
        /^[A-Za-z][\w.-]*\//.test(id),
        `The extension ${quoted(id)} has no prefix.`,
        discovery,
      );
  },

  "VER-7"({ capabilities, discovery }) {
    resultOrSkip(discovery);
    failUnless(!capabilities.logging, "It declares logging, which is deprecated.", discovery);
  },

  async "META-9"({ connection, discovery }) {
    resultOrSkip(discovery);
    const attempt = await connection.ask(DISCOVER, { _meta: { [MetaKey.clientInfo]: undefined } });
    skipIfBlocked(attempt);
    failUnless(attempt.result, "A request with no clientInfo was not served.", attempt);
  },

  async "RPC-3"(survey) {
    for (const id of [0, "probe-7"]) {
      const attempt = await survey.connection.ask(harmlessMethod(survey), {}, { id });
      skipIfBlocked(attempt);
      const isEchoed = attempt.received.some((message) => fieldsOf(message).id === id);
      failUnless(isEchoed, `No response came with the id ${JSON.stringify(id)}.`, attempt);
    }
  },

  async "RPC-6"({ connection }) {
    expectError(
      await connection.ask("probe/no-such-method"),
      "An unknown method",
      [ErrorCode.MethodNotFound],
      // To a legacy client, 404 means that its session has ended.
      connection.isLegacy ? undefined : 404,
    );
  },

  async "LOG-4"(survey) {
    skipUnlessDeclared(survey, "logging");
    const attempt = await survey.connection.ask(DISCOVER, {
      _meta: { [MetaKey.logLevel]: "loud" },
    });
    expectError(attempt, "An unknown log level", [ErrorCode.InvalidParams]);
  },

  async "PAGE-3"({ connection, lists }) {
    const listed = Object.values(lists).find(({ pages }) => pages[0]?.result)?.pages[0];
    skipUnless(listed, "The server answers no list.");
    const attempt = await connection.ask(listed.method, { cursor: "not-a-cursor-of-this-server" });
    expectError(attempt, "A made-up cursor", [ErrorCode.InvalidParams]);
  },

  "CACHE-8"({ lists }) {
    const paged = Object.values(lists).filter(({ pages }) => pages[1]?.result);
    skipUnless(paged.length > 0, "No list has a second page.");
    for (const { pages } of paged) {
      const odd = pages.find(
        ({ result }) => result && result.cacheScope !== pages[0]?.result?.cacheScope,
      );
      failUnless(!odd, "This page's cacheScope is not the first page's.", odd);
    }
  },
};
