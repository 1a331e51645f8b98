import { readChallenge } from "mcp-workbook/auth";
import { todo } from "mcp-workbook/todo";

export interface Policy {
  metadataUrl: string;
  /** The narrower scopes that each broad one directly implies. */
  implies: ReadonlyMap<string, readonly string[]>;
}

export interface Refusal {
  status: number;
  headers: { "www-authenticate"?: string };
}

/** The server's side: how to refuse the call, or undefined if it may go ahead. */
export function refusalFor(
  needed: readonly string[],
  granted: readonly string[],
  { metadataUrl, implies }: Policy,
): Refusal | undefined {
  return todo("in refusalFor, return a 403 challenge unless every needed scope is granted");
}

/** The client's side: the scopes to ask for next, or undefined if a step-up cannot help. */
export function stepUp(
  asked: readonly string[],
  { status, headers }: Refusal,
): string[] | undefined {
  return todo("in stepUp, add the challenged scopes to the earlier ones");
}
