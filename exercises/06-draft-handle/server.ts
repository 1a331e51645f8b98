import { randomUUID } from "node:crypto";
import { McpServer, structured, toolError } from "mcp-workbook/server";

export interface Draft {
  owner: string;
  text: string;
}

/** Shared by every replica. It forgets a draft 24 hours after its last `set`. */
export interface DraftStore {
  /** Gives a copy, as a database would. */
  get(draftId: string): Promise<Draft | undefined>;
  set(draftId: string, draft: Draft): Promise<void>;
}

export function createServer(drafts: DraftStore): McpServer {
  const server = new McpServer({ name: "drafts", version: "1.0.0" });

  // TODO: register the tools "create_draft" and "update_draft" here.

  return server;
}
