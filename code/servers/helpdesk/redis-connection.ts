import { Redis } from "ioredis";

export const COMMAND_TIMEOUT_MS = 3000;
/** A Redis that hangs would otherwise make this process keep every command. */
const MAX_UNANSWERED = 100_000;

export type Client = Redis;

export function newClient(address: string, givenPassword: string | undefined): Client {
  // The library lets a URL with a user name erase the password option, so the URL gets it too.
  const url = new URL(address);
  if (givenPassword && !url.password) url.password = encodeURIComponent(givenPassword);
  // It would also let a query replace the options below.
  url.search = "";
  let hasConnected = false;
  const client = new Redis(url.href, {
    lazyConnect: true,
    enableReadyCheck: false,
    autoResubscribe: false,
    disconnectTimeout: 0,
    // A write that was queued or sent again would run after its caller was told that it failed.
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    retryStrategy: (tries) => (hasConnected ? Math.min(50 * 2 ** tries, 1000) : null),
  });
  client.on("ready", () => {
    hasConnected = true;
  });
  // Each command reports its own failure.
  client.on("error", () => {});
  return client;
}

/** Only the error event has the cause. After a wrong database number, `connect` even succeeds. */
export function connect(client: Client): Promise<void> {
  return new Promise((resolve, reject) => {
    client.once("error", reject).connect().then(resolve, reject);
  });
}

export function canSend(client: Client): boolean {
  return client.status === "ready" && client.commandQueue.length < MAX_UNANSWERED;
}

/** A Redis that hangs closes no connection, so only a timer notices. */
export function inTime<Value>(work: Promise<Value>, ms = COMMAND_TIMEOUT_MS): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No answer in ${ms} ms`)), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export async function send(client: Client, [name = "", ...args]: string[], ms?: number) {
  if (!canSend(client))
    throw new Error("The connection is closed, or has too many commands waiting");
  return inTime(client.call(name, args), ms);
}

/** Redis answered with an error, such as READONLY or OOM. So the command did not run. */
export function wasRefused(error: unknown): boolean {
  return error instanceof Error && error.name === "ReplyError";
}
