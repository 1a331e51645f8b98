import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, type FSWatcher, watch } from "node:fs";
import { link, mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { isTicketId, ownerKey, type Ticket, type TicketStore } from "./store.ts";

const FORMAT_VERSION = 1;
const TICKET_FILE = "ticket.json";
const DURABLE = { mode: 0o600, flush: true };
const ABANDONED_MS = 3_600_000;

/**
 * A ticket is a folder, with one file for each note. Every change is one atomic rename into or out
 * of `staging`. So there is no lock to leave behind, no file is ever rewritten, and watching that
 * one folder shows every replica's changes.
 */
export class FileStore implements TicketStore {
  readonly isReady = true;
  readonly #root: string;
  readonly #staging: string;
  readonly #watchers: FSWatcher[] = [];

  private constructor(root: string) {
    this.#root = root;
    this.#staging = join(root, "staging");
  }

  static async open(folder: string): Promise<FileStore> {
    const store = new FileStore(resolve(folder));
    await mkdir(store.#staging, { recursive: true, mode: 0o700 });
    const format = await store.#once("format.json", JSON.stringify({ version: FORMAT_VERSION }));
    if (JSON.parse(format).version !== FORMAT_VERSION) {
      throw new Error(`${folder} was written by a newer mcp-workbook. Upgrade to open it.`);
    }
    await store.#sweep();
    return store;
  }

  async open(owner: string, title: string): Promise<string> {
    const ticketId = randomUUID();
    const staged = this.#stagedPath("new");
    await mkdir(staged);
    await writeFile(join(staged, TICKET_FILE), JSON.stringify({ title }), DURABLE);
    await mkdir(this.#folderOf(owner), { recursive: true, mode: 0o700 });
    await rename(staged, this.#folderOf(owner, ticketId));
    return ticketId;
  }

  async get(owner: string, ticketId: string): Promise<Ticket | undefined> {
    if (!isTicketId(ticketId)) return undefined;
    const folder = this.#folderOf(owner, ticketId);
    const read = async (name: string) => JSON.parse(await readFile(join(folder, name), "utf8"));
    return unlessMissing(async () => {
      const names = (await readdir(folder)).filter((name) => name.startsWith("note-")).sort();
      const notes: string[] = [];
      // In batches, so that a long ticket cannot use up the process's file handles.
      for (let start = 0; start < names.length; start += 16) {
        notes.push(...(await Promise.all(names.slice(start, start + 16).map(read))));
      }
      return { ticketId, title: (await read(TICKET_FILE)).title, notes };
    });
  }

  async addNote(owner: string, ticketId: string, note: string): Promise<boolean> {
    if (!isTicketId(ticketId)) return false;
    const staged = this.#stagedPath(ticketId);
    // The machine's monotonic clock orders the notes of one millisecond.
    const time = `${Date.now()}-${process.hrtime.bigint().toString().padStart(20, "0")}`;
    const path = join(this.#folderOf(owner, ticketId), `note-${time}-${randomUUID()}.json`);
    if (!existsSync(this.#folderOf(owner, ticketId))) return false;
    await writeFile(staged, JSON.stringify(note), DURABLE);
    // If the ticket has been deleted meanwhile, its folder is gone and the rename fails.
    const added = await unlessMissing(() => rename(staged, path).then(() => true));
    if (!added) await rm(staged);
    return added ?? false;
  }

  async delete(owner: string, ticketId: string): Promise<boolean> {
    if (!isTicketId(ticketId)) return false;
    const staged = this.#stagedPath(ticketId);
    const folder = this.#folderOf(owner, ticketId);
    const deleted = await unlessMissing(() => rename(folder, staged).then(() => true));
    if (deleted) await rm(staged, { recursive: true, force: true, maxRetries: 3 });
    return deleted ?? false;
  }

  async ids(owner: string): Promise<string[]> {
    return (await unlessMissing(() => readdir(this.#folderOf(owner))))?.filter(isTicketId) ?? [];
  }

  watch(listener: (ticketId?: string) => void): void {
    let announced = "";
    const watcher = watch(this.#staging, (_event, name) => {
      if (name === null) return listener();
      const [ticketId = ""] = name.split(".");
      // A change is complete once its entry has left the staging folder.
      if (name === announced || !isTicketId(ticketId) || existsSync(join(this.#staging, name)))
        return;
      announced = name;
      listener(ticketId);
    });
    this.#watchers.push(watcher.on("error", () => listener()).unref());
  }

  async sealingKey(): Promise<string> {
    return (await this.#once("sealing-key", randomBytes(32).toString("base64url"))).trim();
  }

  async close(): Promise<void> {
    for (const watcher of this.#watchers) watcher.close();
  }

  #folderOf(owner: string, ticketId = ""): string {
    return join(this.#root, "tickets", ownerKey(owner), ticketId);
  }

  #stagedPath(prefix: string): string {
    return join(this.#staging, `${prefix}.${randomUUID()}`);
  }

  /** Gives the file's content, creating it if need be. Unlike a rename, a link never replaces. */
  async #once(name: string, content: string): Promise<string> {
    const path = join(this.#root, name);
    if (!existsSync(path)) {
      const staged = this.#stagedPath("new");
      await writeFile(staged, content, DURABLE);
      await link(staged, path).catch((error) => {
        if (error.code !== "EEXIST") throw error;
      });
      await rm(staged);
    }
    return readFile(path, "utf8");
  }

  /** Removes what a killed replica left half done. None of it was acknowledged. */
  async #sweep(): Promise<void> {
    for (const name of await readdir(this.#staging)) {
      const path = join(this.#staging, name);
      const stats = await unlessMissing(() => stat(path));
      const isAbandoned = stats && Date.now() - stats.ctimeMs > ABANDONED_MS;
      if (isAbandoned) await rm(path, { recursive: true, force: true });
    }
  }
}

async function unlessMissing<Value>(action: () => Promise<Value>): Promise<Value | undefined> {
  try {
    return await action();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}
