import type { ScopePolicy } from "../../mcp/auth/resource-server.ts";
import { targetOf } from "../../mcp/protocol/headers.ts";
import { TICKET_URI } from "./store.ts";

const TOOL_SCOPES = new Map([
  ["get_ticket", ["tickets:read"]],
  ["export_tickets", ["tickets:read"]],
  ["open_ticket", ["tickets:write"]],
  ["add_note", ["tickets:write"]],
  // The question that it asks shows the ticket's title.
  ["delete_ticket", ["tickets:read", "tickets:delete"]],
]);

export const HELPDESK_SCOPES: ScopePolicy = {
  basic: ["tickets:read", "tickets:write"],
  implies: {
    "tickets:admin": ["tickets:write", "tickets:delete"],
    "tickets:write": ["tickets:read"],
  },
  required(request) {
    const target = targetOf(request) ?? "";
    // A tool that nobody has listed above needs the most, not the least.
    if (request.method === "tools/call") return TOOL_SCOPES.get(target) ?? ["tickets:admin"];
    const seesTickets = request.method === "subscriptions/listen" || target.startsWith(TICKET_URI);
    return seesTickets ? ["tickets:read"] : [];
  },
};
