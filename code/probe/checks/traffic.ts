import {
  ErrorCode,
  isListMethod,
  type JsonObject,
  MetaKey,
  mediaTypeOf,
  metaOf,
  parseMessage,
  quoted,
} from "../../mcp/protocol/index.ts";
import type { Attempt } from "../connection.ts";
import { failUnless, fieldsOf, isText, skipUnless } from "../outcome.ts";
import type { Checks } from "../survey.ts";

const MAY_ASK = ["tools/call", "resources/read", "prompts/get"];
const LABEL = "[A-Za-z](?:[A-Za-z\\d-]*[A-Za-z\\d])?";
const META_KEY = new RegExp(
  `^(?:${LABEL}(?:\\.${LABEL})*/)?(?:[A-Za-z\\d](?:[\\w.-]*[A-Za-z\\d])?)?$`,
);

interface Seen {
  value: JsonObject;
  attempt: Attempt;
}

function messages(log: Attempt[]): Seen[] {
  return log.flatMap((attempt) =>
    attempt.received.map((value) => ({ value: fieldsOf(value), attempt })),
  );
}

function results(log: Attempt[], applies: (seen: Seen) => unknown = () => true): Seen[] {
  const all = log.flatMap((attempt) => (attempt.result ? { value: attempt.result, attempt } : []));
  skipUnless(all.some(applies), "No result of that kind came.");
  return all.filter(applies);
}

function forbid(
  seen: Seen[],
  isWrong: (value: JsonObject, attempt: Attempt) => unknown,
  message: string,
): void {
  const wrong = seen.find(({ value, attempt }) => isWrong(value, attempt));
  failUnless(!wrong, message, wrong?.attempt);
}

const codeOf = (message: JsonObject): number => Number(fieldsOf(message.error).code);
const asks = ({ value }: Seen): boolean => value.resultType === "input_required";

/** These send nothing. They look over everything that the other checks were sent. */
export const TRAFFIC_CHECKS: Checks<Attempt[]> = {
  "RPC-1"(log) {
    // An error status can come from a proxy or a guard, with any body.
    for (const attempt of log.filter(({ status = 200 }) => status === 200)) {
      const broken = attempt.received
        .map((value) => parseMessage(JSON.stringify(value)).error)
        .find(Boolean);
      failUnless(!broken, `${broken?.message}.`, attempt);
    }
  },

  "RPC-5": (log) =>
    forbid(
      messages(log),
      (message) => "method" in message && "id" in message,
      "The server sent a request.",
    ),

  "RPC-7"(log) {
    const isBarred = (code: number): boolean =>
      code === -32002 || (code <= -32023 && code >= -32099);
    forbid(
      messages(log),
      (message) => isBarred(codeOf(message)),
      "This error code is reserved or retired.",
    );
  },

  "RPC-8"(log) {
    const isOld = (code: number): boolean => code <= -32000 && code >= -32019 && code !== -32002;
    forbid(
      messages(log),
      (message) => isOld(codeOf(message)),
      "This error code is from the legacy range.",
    );
    const isReserved = (code: number): boolean =>
      code <= -32100 && code >= -32768 && !Object.values<number>(ErrorCode).includes(code);
    forbid(
      messages(log),
      (message) => isReserved(codeOf(message)),
      "JSON-RPC reserves this error code.",
    );
  },

  "RES-1": (log) =>
    forbid(results(log), ({ resultType }) => !isText(resultType), "This result has no resultType."),

  "RES-3"(log) {
    const isNamed = ({ name, version }: JsonObject): boolean => isText(name) && isText(version);
    const isAnonymous = (result: JsonObject): boolean =>
      !isNamed(fieldsOf(metaOf(result)[MetaKey.serverInfo]));
    forbid(results(log), isAnonymous, "This result has no serverInfo with a name and a version.");
  },

  "META-7"(log) {
    for (const { value, attempt } of results(log)) {
      const bad = Object.keys(metaOf(value)).find((key) => !META_KEY.test(key.slice(0, 1000)));
      failUnless(bad === undefined, `${quoted(bad ?? "")} is not a valid _meta key.`, attempt);
    }
  },

  "CACHE-1"(log) {
    const isCacheable = (seen: Seen): boolean => {
      const { method } = seen.attempt;
      return (
        !asks(seen) &&
        (isListMethod(method) || ["server/discover", "resources/read"].includes(method))
      );
    };
    const lacksHints = ({ ttlMs, cacheScope }: JsonObject): boolean =>
      !Number.isInteger(ttlMs) ||
      Number(ttlMs) < 0 ||
      (cacheScope !== "public" && cacheScope !== "private");
    forbid(results(log, isCacheable), lacksHints, "This result lacks a valid ttlMs or cacheScope.");
  },

  "MRTR-1"(log) {
    const others = results(log, ({ attempt }) => !MAY_ASK.includes(attempt.method));
    forbid(
      others,
      (value, attempt) => asks({ value, attempt }),
      "This method may not ask for input.",
    );
  },

  "MRTR-2"(log) {
    const isEmpty = ({ inputRequests, requestState }: JsonObject): boolean =>
      !inputRequests && !isText(requestState);
    forbid(results(log, asks), isEmpty, "It has neither inputRequests nor requestState.");
  },

  "MRTR-4"(log) {
    const hasQuestions = ({ inputRequests }: JsonObject): boolean =>
      Object.keys(fieldsOf(inputRequests)).length > 0;
    const candidates = results(log, ({ attempt }) => MAY_ASK.includes(attempt.method));
    forbid(candidates, hasQuestions, "It asks for input, and the request declared no capability.");
  },

  "LOG-1"(log) {
    const unasked = log.filter(({ events }) => !events[0]?.body?.includes(MetaKey.logLevel));
    forbid(
      messages(unasked),
      ({ method }) => method === "notifications/message",
      "A log came, and none was asked for.",
    );
  },

  "PROG-3": (log) =>
    forbid(
      messages(log),
      ({ method }) => method === "notifications/progress",
      "Progress came, and no token was given.",
    ),

  "HTTP-3"(log) {
    const replies = log.filter(({ status, id }) => status === 200 && id !== undefined);
    skipUnless(replies.length > 0, "This is a rule of HTTP.");
    for (const attempt of replies) {
      const type = mediaTypeOf(attempt.headers?.["content-type"]?.toString());
      failUnless(
        ["application/json", "text/event-stream"].includes(type),
        `The reply's type is ${quoted(type)}.`,
        attempt,
      );
    }
  },
};
