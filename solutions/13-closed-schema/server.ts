import type { JsonObject } from "mcp-workbook/protocol";
import { McpServer, structured } from "mcp-workbook/server";

/** Books a shipment. It is another company's code, and checks nothing. */
export type Carrier = (shipment: JsonObject) => Promise<JsonObject>;

type Schema = { type: "object"; [keyword: string]: unknown };

function inputSchema(): Schema {
  // <solution>
  return {
    type: "object",
    properties: {
      region: { type: "string", enum: ["eu", "us"], "x-mcp-header": "Region" },
      recipient: {
        type: "object",
        properties: {
          address: { type: "string", minLength: 1, maxLength: 200 },
          // Without ^ and $, five digits anywhere in the string would do.
          postcode: { type: "string", pattern: "^[0-9]{5}$" },
        },
        required: ["address", "postcode"],
        additionalProperties: false,
      },
      parcels: {
        type: "array",
        minItems: 1,
        maxItems: 10,
        items: {
          type: "object",
          properties: {
            grams: { type: "integer", minimum: 1, maximum: 30_000 },
          },
          required: ["grams"],
          additionalProperties: false,
        },
      },
      express: { type: "boolean" },
    },
    required: ["region", "recipient", "parcels"],
    additionalProperties: false,
  };
  // <stub>
  //| // TODO: describe the arguments, and refuse everything else.
  //| return { type: "object" };
  // </solution>
}

function outputSchema(): Schema {
  // <solution>
  return {
    type: "object",
    properties: {
      trackingId: { type: "string" },
      cents: { type: "integer", minimum: 0 },
    },
    required: ["trackingId", "cents"],
    additionalProperties: false,
  };
  // <stub>
  //| // TODO: describe the booking, and nothing more.
  //| return { type: "object" };
  // </solution>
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
