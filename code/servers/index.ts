export { createDemoServer } from "./demo-server.ts";
export { FileStore } from "./helpdesk/file-store.ts";
export { createHelpdesk } from "./helpdesk/helpdesk.ts";
export type { Ticket, TicketStore } from "./helpdesk/store.ts";
