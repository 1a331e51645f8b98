import { randomBytes, randomUUID } from "node:crypto";
import {
  type Client,
  canSend,
  connect,
  inTime,
  newClient,
  send,
  wasRefused,
} from "./redis-connection.ts";
import { RedisTasks } from "./redis-tasks.ts";
import {
  isUuid,
  MAX_TICKET_UNITS,
  ownerKey,
  storeUnavailable,
  type Ticket,
  TicketFull,
  type TicketStore,
  unitsOf,
} from "./store.ts";

// The format's version is in every key.
const PREFIX = "helpdesk:v1";
const CHANGES = `${PREFIX}:changes`;
const HEARTBEAT_MS = 500;
const HEARTBEAT_TIMEOUT_MS = 1500;
const FULL = -1;

// A ticket is one list: its title, and then its notes. A script runs as one step, so a change
// and its announcement cannot come apart.
const SCRIPTS = {
  open: `redis.call("RPUSH", KEYS[1], ARGV[2]) return redis.call("SADD", KEYS[2], ARGV[1])`,
  addNote: `if redis.call("EXISTS", KEYS[1]) == 0 then return 0 end
    local units = (redis.call("HGET", KEYS[3], ARGV[1]) or 0) + ARGV[3]
    if units > ${MAX_TICKET_UNITS} then return ${FULL} end
    redis.call("RPUSH", KEYS[1], ARGV[2]) redis.call("HSET", KEYS[3], ARGV[1], units)
    redis.call("PUBLISH", "${CHANGES}", ARGV[1]) return 1`,
  delete: `if redis.call("DEL", KEYS[1]) == 0 then return 0 end
    redis.call("SREM", KEYS[2], ARGV[1]) redis.call("HDEL", KEYS[3], ARGV[1])
    redis.call("PUBLISH", "${CHANGES}", ARGV[1]) return 1`,
};

// A Redis that has lost the key gets ours again. If another replica was first, we take its key.
const AGREE_ON_KEY = `redis.call("SET", KEYS[1], ARGV[1], "NX") return redis.call("GET", KEYS[1])`;

/** Lets replicas on several machines share tickets and hear of each other's changes. */
export class RedisStore implements TicketStore {
  readonly tasks = new RedisTasks(`${PREFIX}:task:`, (command, isWrite) =>
    this.#send(command, isWrite),
  );
  readonly #commands: Client;
  readonly #changes: Client;
  readonly #listeners: ((ticketId?: string) => void)[] = [];
  readonly #keyListeners: ((key: string) => void)[] = [];
  #key: string | undefined;
  #heartbeat: NodeJS.Timeout | undefined;
  /** Why Redis cannot be used now. */
  #fault: string | undefined;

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
      await inTime(Promise.all([connect(store.#commands), connect(store.#changes)]));
      store.#changes.on("message", (_channel, ticketId) => announce(ticketId));
      await inTime(store.#changes.subscribe(CHANGES));
    } catch (error) {
      await store.close();
      throw new Error(`Cannot use Redis at ${new URL(url).host}: ${(error as Error).message}`);
    }
    // Redis keeps no message for a subscriber that was away, so any ticket may have changed.
    store.#changes.on("ready", () =>
      store.#changes.subscribe(CHANGES).then(
        () => announce(),
        () => {},
      ),
    );
    store.#commands.on("ready", () => store.#beat());
    store.#heartbeat = setInterval(() => store.#beat(), HEARTBEAT_MS).unref();
    return store;
  }

  get isReady(): boolean {
    return canSend(this.#commands) && canSend(this.#changes) && this.#fault === undefined;
  }

  async open(owner: string, title: string): Promise<string> {
    const ticketId = randomUUID();
    await this.#change("open", owner, ticketId, title);
    return ticketId;
  }

  async get(owner: string, ticketId: string): Promise<Ticket | undefined> {
    if (!isUuid(ticketId)) return undefined;
    const items = await this.#read("LRANGE", keyOf(owner, ticketId), "0", "-1");
    const [title, ...notes] = items.map((item): string => JSON.parse(item));
    return title === undefined ? undefined : { ticketId, title, notes };
  }

  addNote(owner: string, ticketId: string, note: string): Promise<boolean> {
    return this.#change("addNote", owner, ticketId, note);
  }

  delete(owner: string, ticketId: string): Promise<boolean> {
    return this.#change("delete", owner, ticketId);
  }

  ids(owner: string): Promise<string[]> {
    return this.#read("SMEMBERS", keyOf(owner, "ids"));
  }

  watch(listener: (ticketId?: string) => void): void {
    this.#listeners.push(listener);
  }

  async sealingKey(): Promise<string> {
    const ours = this.#key ?? randomBytes(32).toString("base64url");
    const name = `${PREFIX}:sealing-key`;
    // Reading first lets a replica start on a Redis that refuses writes for now.
    const stored = await this.#send<string | null>(["GET", name]);
    const key = stored ?? (await this.#send<string>(["EVAL", AGREE_ON_KEY, "1", name, ours]));
    const hasChanged = this.#key !== undefined && key !== this.#key;
    this.#key = key;
    if (hasChanged) for (const listener of this.#keyListeners) listener(key);
    return key;
  }

  watchKey(listener: (key: string) => void): void {
    this.#keyListeners.push(listener);
  }

  async close(): Promise<void> {
    clearInterval(this.#heartbeat);
    this.#heartbeat = undefined;
    for (const client of [this.#commands, this.#changes]) client.disconnect();
  }

  /** A real write, because a Redis that is frozen, read-only or full still holds its connections. */
  async #beat(): Promise<void> {
    try {
      const write = ["SET", `${PREFIX}:heartbeat`, "1", "EX", "60"];
      await send(this.#commands, write, HEARTBEAT_TIMEOUT_MS);
      if (this.#key !== undefined) await this.sealingKey();
      this.#report(undefined);
    } catch (error) {
      this.#report((error as Error).message);
    }
  }

  /** One line in the log when Redis fails, and one when it recovers. */
  #report(fault: string | undefined): void {
    const isNews = (fault === undefined) !== (this.#fault === undefined);
    this.#fault = fault;
    if (!isNews || !this.#heartbeat) return;
    console.error(fault === undefined ? "Redis works again" : `Redis cannot be used: ${fault}`);
  }

  async #change(script: keyof typeof SCRIPTS, owner: string, ticketId: string, text = "") {
    if (!isUuid(ticketId)) return false;
    const keys = [ticketId, "ids", "sizes"].map((name) => keyOf(owner, name));
    const values = [ticketId, JSON.stringify(text), `${unitsOf(text)}`];
    const answer = await this.#send(["EVAL", SCRIPTS[script], "3", ...keys, ...values], true);
    if (answer === FULL) throw new TicketFull();
    return answer === 1;
  }

  #read(...command: string[]): Promise<string[]> {
    return this.#send(command);
  }

  async #send<Answer>(command: string[], isWrite = false): Promise<Answer> {
    const wasSent = canSend(this.#commands);
    try {
      return (await send(this.#commands, command)) as Answer;
    } catch (error) {
      this.#report((error as Error).message);
      const isInDoubt = isWrite && wasSent && !wasRefused(error);
      throw storeUnavailable(isInDoubt ? "This call may have taken effect" : "Nothing was changed");
    }
  }
}

function keyOf(owner: string, name: string): string {
  return `${PREFIX}:${ownerKey(owner)}:${name}`;
}
