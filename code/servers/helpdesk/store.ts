import { createHash } from "node:crypto";

export const TICKET_URI = "helpdesk://tickets/";

export interface Ticket {
  ticketId: string;
  title: string;
  notes: string[];
}

/**
 * What replicas share. Each method takes the owner, so another caller's ticket is simply not found.
 * A write that has resolved is visible to every replica.
 */
export interface TicketStore {
  readonly isReady: boolean;
  /** Returns the new ticket's id. */
  open(owner: string, title: string): Promise<string>;
  get(owner: string, ticketId: string): Promise<Ticket | undefined>;
  /** These two return false if there is no such ticket. */
  addNote(owner: string, ticketId: string, note: string): Promise<boolean>;
  delete(owner: string, ticketId: string): Promise<boolean>;
  ids(owner: string): Promise<string[]>;
  /** Hears of a change made on any replica. With no id, changes may have been missed. */
  watch(listener: (ticketId?: string) => void): void;
  /** Made once, by whichever replica asks first. */
  sealingKey(): Promise<string>;
  close(): Promise<void>;
}

export function isTicketId(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(text);
}

/** Hashed for use in a path or a key, because an owner's id can hold anything, "../" included. */
export function ownerKey(owner: string): string {
  return createHash("sha256").update(owner).digest("hex");
}
