// <solution>
// <stub>
//| import { createHmac, randomBytes } from "node:crypto";
// </solution>
import {
  type Caller,
  form,
  McpServer,
  text,
  toolError,
} from "mcp-workbook/server";

/** Shared by every replica. */
export interface Orders {
  /** False if the order is unknown, already cancelled, or not this caller's to cancel. */
  canCancel(orderId: string, caller: Caller | undefined): Promise<boolean>;
  cancel(orderId: string): Promise<void>;
  /** Emails the customer that the order is cancelled. */
  tellCustomer(orderId: string): Promise<void>;
}

// <solution>
// <stub>
//| const SALT = randomBytes(16);
//|
// </solution>
function sealingKeyFrom(env: NodeJS.ProcessEnv): string {
  const secret = env.MCP_SEALING_KEY;
  if (!secret) throw new Error("Set MCP_SEALING_KEY");
  // <solution>
  // Nothing made in this process may go into the key, or other replicas could not open our state.
  return secret;
  // <stub>
  //| // Derive a key, so that the configured secret is never used directly.
  //| return createHmac("sha256", secret).update(SALT).digest("base64url");
  // </solution>
}

export function createServer(
  orders: Orders,
  env: NodeJS.ProcessEnv,
): McpServer {
  const sealingKey = sealingKeyFrom(env);
  const server = new McpServer(
    { name: "orders", version: "1.0.0" },
    { sealingKey },
  );

  server.tool(
    "cancel_order",
    {
      description:
        "Cancel an order and tell the customer. Asks the user to confirm.",
      inputSchema: {
        type: "object",
        properties: { orderId: { type: "string" } },
        required: ["orderId"],
        additionalProperties: false,
      },
      annotations: { destructiveHint: true },
    },
    async ({ orderId }, context) => {
      if (!(await orders.canCancel(orderId, context.caller))) {
        return toolError(`You have no open order ${orderId}.`);
      }
      // <solution>
      // <stub>
      //| await orders.tellCustomer(orderId);
      // </solution>

      const question = form(`Cancel order ${orderId}?`, {
        type: "object",
        properties: { sure: { type: "boolean" } },
        required: ["sure"],
      });
      const answer = context.answerTo("confirm", question);
      if (!answer) return context.ask({ confirm: question });
      if (answer.action !== "accept" || !answer.content.sure) {
        return text(`Order ${orderId} is still open.`);
      }

      await orders.cancel(orderId);
      // <solution>
      // Everything above the question runs in every round, so effects go down here.
      await orders.tellCustomer(orderId);
      // </solution>
      return text(`Order ${orderId} is cancelled.`);
    },
  );

  return server;
}
