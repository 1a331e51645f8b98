import { MetaKey, mediaTypeOf, metaOf } from "../../mcp/protocol/index.ts";
import type { Exchange } from "../connection.ts";
import { demand, fieldsOf, need, needAnswer } from "../outcome.ts";
import type { Checks, Survey } from "../survey.ts";

const ACKNOWLEDGED = "notifications/subscriptions/acknowledged";

/** The checks below share one subscription. */
async function listen({ connection, log }: Survey) {
  const method = "subscriptions/listen";
  const exchange: Exchange =
    log.find((earlier) => earlier.method === method) ??
    (await connection.ask(
      method,
      { notifications: { toolsListChanged: true } },
      { stopAtFirstMessage: true },
    ));
  needAnswer(exchange);
  need(!exchange.error, "The server refuses subscriptions.");
  const first = fieldsOf(exchange.received[0]);
  need(!first.result, "The server ended the subscription at once.");
  return { exchange, method: first.method, params: fieldsOf(first.params) };
}

export const SUBSCRIPTION_CHECKS: Checks = {
  async "SUB-2"(survey) {
    const { exchange, method } = await listen(survey);
    demand(method === ACKNOWLEDGED, "The acknowledgement was not the first message.", exchange);
  },

  async "SUB-3"(survey) {
    const { exchange, method, params } = await listen(survey);
    need(method, "No notification came.");
    const isTagged = metaOf(params)[MetaKey.subscriptionId] === exchange.id;
    demand(isTagged, "The notification's subscriptionId is not the request's id.", exchange);
  },

  async "SUB-4"(survey) {
    const { exchange, method, params } = await listen(survey);
    need(method === ACKNOWLEDGED, "No acknowledgement came.");
    const {
      promptsListChanged,
      resourcesListChanged,
      resourceSubscriptions: uris,
    } = fieldsOf(params.notifications);
    const isWider = promptsListChanged || resourcesListChanged || [uris ?? []].flat().length > 0;
    demand(!isWider, "It subscribed us to more than we asked for.", exchange);
  },

  async "HTTP-8"(survey) {
    need(survey.isHttp, "This is a rule of HTTP.");
    const { exchange } = await listen(survey);
    const {
      "content-type": type,
      "x-accel-buffering": buffering,
      server,
      via,
    } = exchange.headers ?? {};
    need(mediaTypeOf(String(type)) === "text/event-stream", "No stream was opened.");
    need(
      buffering || !(via || /nginx|openresty/i.test(String(server))),
      "A proxy may have removed the header.",
    );
    demand(
      String(buffering).toLowerCase() === "no",
      "The stream has no X-Accel-Buffering: no.",
      exchange,
    );
  },
};
