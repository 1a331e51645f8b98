import type { JsonObject } from "mcp-workbook/protocol";
import { McpServer, structured } from "mcp-workbook/server";

/** Books a shipment. It is another company's code, and checks nothing. */
export type Carrier = (shipment: JsonObject) => Promise<JsonObject>;

type Schema = { type: "object"; [keyword: string]: unknown };

function inputSchema(): Schema {
  // TODO: describe the arguments, and refuse everything else.
  return { type: "object" };
}

function outputSchema(): Schema {
  // TODO: describe the booking, and nothing more.
  return { type: "object" };
}

export function createServer(carrier: Carrier): McpServer {
  return new McpServer({ name: "shipping", version: "1.0.0" }).tool(
    "book_shipment",
    {
      description: "Book parcels for delivery to one recipient.",
      inputSchema: inputSchema(),
      outputSchema: outputSchema(),
    },
    async (shipment) => structured(await carrier(shipment)),
  );
}
