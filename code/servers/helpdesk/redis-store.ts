import { randomBytes, randomUUID } from "node:crypto";
import { createClient } from "@redis/client";
import { ErrorCode, McpError } from "../../mcp/protocol/errors.ts";
import { isTicketId, ownerKey, type Ticket, type TicketStore } from "./store.ts";

// The format's version is in every key.
const PREFIX = "helpdesk:v1";
const CHANGES = `${PREFIX}:changes`;
const COMMAND_TIMEOUT_MS = 3000;

// A ticket is one list: its title, and then its notes. A script runs as one step, so a change
// and its announcement cannot come apart.
const SCRIPTS = {
  open: `redis.call("RPUSH", KEYS[1], ARGV[2]) return redis.call("SADD", KEYS[2], ARGV[1])`,
  addNote: `if redis.call("RPUSHX", KEYS[1], ARGV[2]) == 0 then return 0 end
    redis.call("PUBLISH", "${CHANGES}", ARGV[1]) return 1`,
  delete: `if redis.call("DEL", KEYS[1]) == 0 then return 0 end
    redis.call("SREM", KEYS[2], ARGV[1]) redis.call("PUBLISH", "${CHANGES}", ARGV[1]) return 1`,
};

type Client = ReturnType<typeof newClient>;

/** Lets replicas on several machines share tickets and hear of each other's changes. */
export class RedisStore implements TicketStore {
  readonly #commands: Client;
  readonly #changes: Client;
  readonly #listeners: ((ticketId?: string) => void)[] = [];
  #key = randomBytes(32).toString("base64url");

  private constructor(url: string, password?: string) {
    this.#commands = newClient(url, password);
    this.#changes = newClient(url, password);
  }

  static async open(url: string, password?: string): Promise<RedisStore> {
    const store = new RedisStore(url, password);
    const announce = (ticketId?: string): void => {
      for (const listener of store.#listeners) listener(ticketId);
    };
    try {
      await Promise.all([store.#commands.connect(), store.#changes.connect()]);
      await store.#changes.subscribe(CHANGES, (ticketId) => announce(ticketId));
    } catch (error) {
      await store.close();
      throw new Error(`Cannot use Redis at ${new URL(url).host}: ${(error as Error).message}`);
    }
    // Redis keeps no message for a subscriber that was away.
    store.#changes.on("ready", () => announce());
    // A Redis that comes back empty gets the old key again, so that new replicas agree with us.
    store.#commands.on("ready", () => store.sealingKey().catch(() => {}));
    return store;
  }

  get isReady(): boolean {
    return this.#commands.isReady && this.#changes.isReady;
  }

  async open(owner: string, title: string): Promise<string> {
    const ticketId = randomUUID();
    await this.#change("open", owner, ticketId, title);
    return ticketId;
  }

  async get(owner: string, ticketId: string): Promise<Ticket | undefined> {
    if (!isTicketId(ticketId)) return undefined;
    const items = await this.#send<string[]>("LRANGE", keyOf(owner, ticketId), "0", "-1");
    const [title, ...notes] = items.map((item): string => JSON.parse(item));
    return title === undefined ? undefined : { ticketId, title, notes };
  }

  addNote(owner: string, ticketId: string, note: string): Promise<boolean> {
    return this.#change("addNote", owner, ticketId, note);
  }

  delete(owner: string, ticketId: string): Promise<boolean> {
    return this.#change("delete", owner, ticketId);
  }

  async ids(owner: string): Promise<string[]> {
    return [...(await this.#send<string[]>("SMEMBERS", keyOf(owner, "ids")))];
  }

  watch(listener: (ticketId?: string) => void): void {
    this.#listeners.push(listener);
  }

  async sealingKey(): Promise<string> {
    await this.#send("SET", `${PREFIX}:sealing-key`, this.#key, "NX");
    this.#key = await this.#send<string>("GET", `${PREFIX}:sealing-key`);
    return this.#key;
  }

  async close(): Promise<void> {
    for (const client of [this.#commands, this.#changes]) if (client.isOpen) client.destroy();
  }

  async #change(script: keyof typeof SCRIPTS, owner: string, ticketId: string, text = "") {
    if (!isTicketId(ticketId)) return false;
    const keys = [keyOf(owner, ticketId), keyOf(owner, "ids")];
    return (
      (await this.#send("EVAL", SCRIPTS[script], "2", ...keys, ticketId, JSON.stringify(text))) ===
      1
    );
  }

  #send<Answer>(...command: string[]): Promise<Answer> {
    const outcome = this.#commands.isReady
      ? "This call may have taken effect"
      : "Nothing was changed";
    return new Promise((resolve, reject) => {
      const fail = (): void => {
        reject(new McpError(ErrorCode.Unavailable, `The ticket store is unavailable. ${outcome}`));
      };
      // A Redis that hangs closes no connection, so only a timer notices.
      const timer = setTimeout(fail, COMMAND_TIMEOUT_MS);
      this.#commands
        .sendCommand(command)
        .then((answer) => resolve(answer as Answer), fail)
        .finally(() => clearTimeout(timer));
    });
  }
}

function keyOf(owner: string, name: string): string {
  return `${PREFIX}:${ownerKey(owner)}:${name}`;
}

function newClient(url: string, password: string | undefined) {
  let hasConnected = false;
  const client = createClient({
    url,
    password,
    // A queued write would run at some later time, after its caller was told that it failed.
    disableOfflineQueue: true,
    commandsQueueMaxLength: 100_000,
    socket: { reconnectStrategy: (tries) => hasConnected && Math.min(50 * 2 ** tries, 1000) },
  });
  client.on("ready", () => {
    hasConnected = true;
  });
  // Each command reports its own failure.
  client.on("error", () => {});
  return client;
}
