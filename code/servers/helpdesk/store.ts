import { createHash } from "node:crypto";
import { ErrorCode, McpError } from "../../mcp/protocol/errors.ts";
import type { TaskStore } from "../../mcp/tasks/store.ts";

export const TICKET_URI = "helpdesk://tickets/";

export interface Ticket {
  ticketId: string;
  title: string;
  notes: string[];
  /** The names of stored files that could not be read. Their notes are missing. */
  damaged?: string[];
}

/**
 * What replicas share. Each method takes the owner, so another caller's ticket is simply not found.
 * A write that has resolved is visible to every replica.
 */
export interface TicketStore {
  readonly isReady: boolean;
  /** Where exports that run as tasks are kept. Without it, an export is always a plain call. */
  readonly tasks?: TaskStore;
  /** Returns the new ticket's id. */
  open(owner: string, title: string): Promise<string>;
  get(owner: string, ticketId: string): Promise<Ticket | undefined>;
  /** These two return false if there is no such ticket. `addNote` can throw TicketFull. */
  addNote(owner: string, ticketId: string, note: string): Promise<boolean>;
  delete(owner: string, ticketId: string): Promise<boolean>;
  ids(owner: string): Promise<string[]>;
  /** Hears of a change made on any replica. With no id, changes may have been missed. */
  watch(listener: (ticketId?: string) => void): void;
  /** Made once, by whichever replica asks first. */
  sealingKey(): Promise<string>;
  /** Hears that the store now has another key than the one that `sealingKey` gave. */
  watchKey?(listener: (key: string) => void): void;
  close(): Promise<void>;
}

// A ticket's size is counted in units of reply bytes, so that a full ticket still fits in one reply.
const UNIT_BYTES = 32;
export const MAX_TICKET_UNITS = 8_000_000 / UNIT_BYTES;

/** A reply holds each note twice: as JSON, and as that JSON inside a text block. */
export function unitsOf(note: string): number {
  // Most notes have nothing to escape, and need not be copied to be measured.
  const json = /["\\\p{Cc}\p{Cs}]/u.test(note) ? JSON.stringify(note) : undefined;
  const bytes = json
    ? Buffer.byteLength(json + JSON.stringify(json))
    : 2 * Buffer.byteLength(note) + 8;
  return Math.ceil(bytes / UNIT_BYTES);
}

export class TicketFull extends Error {}

export function storeUnavailable(outcome: string): McpError {
  return new McpError(ErrorCode.Unavailable, `The ticket store is unavailable. ${outcome}`);
}

export function isUuid(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(text);
}

/** Hashed for use in a path or a key, because an owner's id can hold anything, "../" included. */
export function ownerKey(owner: string): string {
  return createHash("sha256").update(owner).digest("hex");
}
