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

  // <solution>
  server.tool(
    "create_draft",
    {
      description:
        "Save a new draft and get its draftId. It lasts 24 hours from its last change.",
      inputSchema: {
        type: "object",
        properties: { text: { type: "string" } },
        required: ["text"],
        additionalProperties: false,
      },
    },
    async ({ text }, { caller }) => {
      if (!caller) return toolError("Sign in to create a draft.");
      const draftId = randomUUID();
      await drafts.set(draftId, { owner: caller.id, text });
      return structured({ draftId });
    },
  );

  server.tool(
    "update_draft",
    {
      description:
        "Replace the text of a draft. Pass the draftId that create_draft returned.",
      inputSchema: {
        type: "object",
        properties: { draftId: { type: "string" }, text: { type: "string" } },
        required: ["draftId", "text"],
        additionalProperties: false,
      },
    },
    async ({ draftId, text }, { caller }) => {
      const draft = await drafts.get(draftId);
      // One answer for both cases, so that nobody learns which ids are real.
      if (!draft || draft.owner !== caller?.id) {
        return toolError(
          "Unknown or expired draft. Call create_draft to start another.",
        );
      }
      await drafts.set(draftId, { ...draft, text });
      return structured({ draftId });
    },
  );
  // <stub>
  //| // TODO: register the tools "create_draft" and "update_draft" here.
  // </solution>

  return server;
}
