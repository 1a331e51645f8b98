// Built from the design, version 1, digest 3617eb286fc0. Once edited, never overwritten.
export const TOOLS = {
  "find_rooms": {
    "description": "Find the rooms that are free for a meeting.",
    "inputSchema": {
      "type": "object",
      "properties": {
        "site": { "type": "string", "enum": ["north", "south"], "x-mcp-header": "Site" },
        "start": { "type": "string" },
        "minutes": { "type": "integer" },
        "seats": { "type": "integer" }
      },
      "required": ["site", "start", "minutes"],
      "additionalProperties": false
    },
    "outputSchema": {
      "type": "object",
      "properties": {
        "rooms": {
          "type": "array",
          "items": { "type": "object" },
          "description": "Each has a roomId, a name and seats."
        }
      },
      "required": ["rooms"],
      "additionalProperties": false
    },
    "annotations": { "readOnlyHint": true }
  },
  "book_room": {
    "description": "Book a free room for the caller. The bookingId expires after 1 year.",
    "inputSchema": {
      "type": "object",
      "properties": {
        "roomId": { "type": "string" },
        "start": { "type": "string" },
        "minutes": { "type": "integer" },
        "idempotencyKey": { "type": "string", "description": "Send the same one on a retry." }
      },
      "required": ["roomId", "start", "minutes", "idempotencyKey"],
      "additionalProperties": false
    },
    "outputSchema": {
      "type": "object",
      "properties": { "bookingId": { "type": "string" } },
      "required": ["bookingId"],
      "additionalProperties": false
    },
    "annotations": { "readOnlyHint": false, "destructiveHint": false }
  },
  "cancel_booking": {
    "description": "Cancel one of the caller's bookings.",
    "inputSchema": {
      "type": "object",
      "properties": { "bookingId": { "type": "string" } },
      "required": ["bookingId"],
      "additionalProperties": false
    },
    "annotations": { "readOnlyHint": false, "destructiveHint": true }
  }
} as const;

export const RESOURCES = {
  "floor-plan": {
    "name": "floor-plan",
    "description": "Where each room is.",
    "mimeType": "text/markdown",
    "cache": { "ttlMs": 3600000, "cacheScope": "public" }
  },
  "booking": {
    "name": "booking",
    "description": "One of the caller's bookings.",
    "mimeType": "application/json",
    "cache": { "ttlMs": 0, "cacheScope": "private" }
  }
} as const;

export const PROMPTS = {
  "plan_workshop": {
    "description": "Find and book the rooms for a day-long workshop.",
    "arguments": [
      { "name": "date", "description": "The day of the workshop.", "required": true }
    ]
  }
} as const;
