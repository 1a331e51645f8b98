import { isObject, MetaKey, mediaTypeOf, metaOf } from "../../mcp/protocol/index.ts";
import type { Attempt } from "../connection.ts";
import { failUnless, fieldsOf, skipIfBlocked, skipUnless } from "../outcome.ts";
import type { Checks, Survey } from "../survey.ts";

const ACKNOWLEDGED = "notifications/subscriptions/acknowledged";

/** The checks below share one subscription. */
async function listen({ connection, log }: Survey) {
  const method = "subscriptions/listen";
  const attempt: Attempt =
    log.find((earlier) => earlier.method === method) ??
    (await connection.ask(
      method,
      { notifications: { toolsListChanged: true } },
      { stopAtFirstMessage: true },
    ));
  skipIfBlocked(attempt);
  skipUnless(!attempt.error, "The server refuses subscriptions.");
  const first = fieldsOf(attempt.received[0]);
  skipUnless(!first.result, "The server ended the subscription at once.");
  return { attempt, method: first.method, params: fieldsOf(first.params) };
}

export const SUBSCRIPTION_CHECKS: Checks = {
  async "SUB-2"(survey) {
    const { attempt, method, params } = await listen(survey);
    failUnless(method === ACKNOWLEDGED, "The acknowledgement was not the first message.", attempt);
    failUnless(isObject(params.notifications), "The acknowledgement lists no filter.", attempt);
  },

  async "SUB-3"(survey) {
    const { attempt, method, params } = await listen(survey);
    skipUnless(method, "No notification came.");
    const isTagged = metaOf(params)[MetaKey.subscriptionId] === attempt.id;
    failUnless(isTagged, "The notification's subscriptionId is not the request's id.", attempt);
  },

  async "SUB-4"(survey) {
    const { attempt, method, params } = await listen(survey);
    skipUnless(method === ACKNOWLEDGED, "No acknowledgement came.");
    const {
      promptsListChanged,
      resourcesListChanged,
      resourceSubscriptions: uris,
    } = fieldsOf(params.notifications);
    const isWider = promptsListChanged || resourcesListChanged || [uris ?? []].flat().length > 0;
    failUnless(!isWider, "It subscribed us to more than we asked for.", attempt);
  },

  async "HTTP-8"(survey) {
    skipUnless(survey.isHttp, "This is a rule of HTTP.");
    const { attempt } = await listen(survey);
    const {
      "content-type": type,
      "x-accel-buffering": buffering,
      server,
      via,
    } = attempt.headers ?? {};
    skipUnless(mediaTypeOf(String(type)) === "text/event-stream", "No stream was opened.");
    skipUnless(
      buffering || !(via || /nginx|openresty/i.test(String(server))),
      "A proxy may have removed the header.",
    );
    failUnless(
      String(buffering).toLowerCase() === "no",
      "The stream has no X-Accel-Buffering: no.",
      attempt,
    );
  },
};
