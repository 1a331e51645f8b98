// Finds a server's era, and opens a session if it is the legacy one.
import { Deadline } from "../client/deadline.ts";
import { ClientError, ServerError } from "../client/errors.ts";
import type { Transport } from "../client/transport.ts";
import { ErrorCode } from "../protocol/errors.ts";
import type { Reply } from "../protocol/messages.ts";
import { MetaKey, modernRequest } from "../protocol/meta.ts";
import { after } from "../protocol/timers.ts";
import { type Era, eraOfFailure, eraOfReply } from "./detect.ts";
import { explainIfHttpSse } from "./http-sse.ts";
import { LegacySession, type SessionOptions } from "./session.ts";
import { MODERN_ERROR_CODES } from "./versions.ts";

export interface DualEraOptions extends SessionOptions {
  /** How long a stdio server may stay silent before it is taken for legacy. 3 seconds by default. */
  probeTimeoutMs?: number;
}

/** Resolves to undefined for a modern server. */
export function openIfLegacy(transport: Transport, options: DualEraOptions) {
  return transport.kind === "http" ? overHttp(transport, options) : overStdio(transport, options);
}

async function overHttp(transport: Transport, options: DualEraOptions) {
  let reply: Reply | undefined;
  const era = await probe(transport, options)
    .then((answer) => {
      reply = answer;
      return eraOfReply(answer);
    })
    .catch((error) => eraOfFailure(error, true));
  if (era === "modern") return undefined;
  try {
    return await initialize(transport, options);
  } catch (error) {
    // Servers of both eras answer an unknown method in this way. This one has no initialize either.
    const lacksDiscover = reply?.message.error?.code === ErrorCode.MethodNotFound;
    if (error instanceof ServerError && lacksDiscover && reply?.status === 404) return undefined;
    throw await explainIfHttpSse(transport, error);
  }
}

/** A legacy server may stay silent. So does one that starts slowly, so the probe stays open. */
async function overStdio(transport: Transport, options: DualEraOptions) {
  const { probeTimeoutMs = 3000 } = options;
  const probed = probe(transport, options).then(eraOfReply, (error) => eraOfFailure(error, false));
  const era = await orSilence(probed, probeTimeoutMs);
  if (era === "modern") return undefined;
  try {
    return await initialize(transport, options);
  } catch (error) {
    // A slow server may exit on the probe after we have sent initialize. Start it once more.
    const wasDropped = error instanceof ClientError && error.kind === "dropped";
    if (era === "silent" && wasDropped) return initialize(transport, options);
    if (!(error instanceof ServerError)) throw error;
    // A modern server that started slowly refuses initialize, and has answered the probe by now.
    if (MODERN_ERROR_CODES.includes(error.code)) return undefined;
    if ((await orSilence(probed, probeTimeoutMs)) === "modern") return undefined;
    throw error;
  }
}

function probe(transport: Transport, options: DualEraOptions): Promise<Reply> {
  const params = { _meta: { [MetaKey.clientInfo]: options.info } };
  const request = modernRequest("probe", "server/discover", params, options.capabilities);
  return inTime("server/discover", options, (signal) => transport.request(request, { signal }));
}

function initialize(transport: Transport, options: DualEraOptions): Promise<LegacySession> {
  const session = new LegacySession(transport, options);
  return inTime("initialize", options, (signal) => session.initialize(signal));
}

function inTime<Value>(
  method: string,
  { timeoutMs = 60_000 }: DualEraOptions,
  send: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const deadline = new Deadline(method, timeoutMs);
  return send(deadline.signal).finally(() => deadline.clear());
}

function orSilence(probed: Promise<Era>, ms: number): Promise<Era | "silent"> {
  return new Promise((resolve, reject) => {
    const cancel = after(ms, () => resolve("silent"));
    probed.then(resolve, reject).finally(cancel);
  });
}
