import { randomUUID } from "node:crypto";
import { inProcess, McpClient, type Transport } from "mcp-workbook/client";
import { arrow, note, section, transcript } from "mcp-workbook/example";
import { McpServer, structured, toolError } from "mcp-workbook/server";

/** A sketch of a server that keeps sessions in its memory, with nothing but the table. */
function sessionReplica(name: string) {
  const sessions = new Set<string>();
  return {
    initialize(): string {
      const sessionId = randomUUID();
      sessions.add(sessionId);
      arrow("Client", name, "initialize");
      arrow(name, "Client", "200, a session id");
      return sessionId;
    },
    call(sessionId: string): void {
      arrow("Client", name, "tools/call, with the id");
      arrow(
        name,
        "Client",
        sessions.has(sessionId) ? "200, result" : "404, unknown session",
      );
    },
    restart(): void {
      sessions.clear();
      note(name, "restarts");
    },
  };
}

section("sessions");
const first = sessionReplica("Replica A");
const second = sessionReplica("Replica B");
const sessionId = first.initialize();
first.call(sessionId);
second.call(sessionId);
first.restart();
first.call(sessionId);

interface Trip {
  owner: string;
  stops: string[];
}

// The Map stands in for a database, so nothing here really expires.
function createReplica(trips: Map<string, Trip>): McpServer {
  const server = new McpServer({ name: "trips", version: "1.0.0" });

  // #region create
  server.tool(
    "create_trip",
    {
      description: "Start a trip, and get its tripId. Trips last 30 days.",
      inputSchema: { type: "object", additionalProperties: false },
    },
    (_args, { caller }) => {
      if (!caller) return toolError("Sign in to plan a trip.");
      const tripId = randomUUID();
      trips.set(tripId, { owner: caller.id, stops: [] });
      return structured({ tripId });
    },
  );
  // #endregion

  server.tool(
    "add_stop",
    {
      description: "Add a city to the end of a trip.",
      inputSchema: {
        type: "object",
        properties: {
          tripId: { type: "string", description: "From create_trip." },
          city: { type: "string" },
        },
        required: ["tripId", "city"],
        additionalProperties: false,
      },
    },
    ({ tripId, city }, { caller }) => {
      const trip = trips.get(tripId);
      if (!trip || trip.owner !== caller?.id) {
        return toolError("Unknown or expired trip. Call create_trip.");
      }
      trip.stops.push(city);
      return structured({ stops: trip.stops });
    },
  );

  return server;
}

const trips = new Map<string, Trip>();
const replicaA = createReplica(trips);
const replicaB = createReplica(trips);

/** A client whose requests go to the two replicas in turn. */
function clientOf(callerId: string): McpClient {
  const to = (replica: McpServer, server: string): Transport =>
    inProcess(replica, {
      caller: { id: callerId },
      onWire: transcript({ client: callerId, server, detail: "brief" }),
    });
  const [a, b] = [to(replicaA, "Replica A"), to(replicaB, "Replica B")];
  let sent = 0;
  return new McpClient({
    ...a,
    request: (request) => (sent++ % 2 ? b : a).request(request),
  });
}

section("handle");
const owner = clientOf("tenant-a");
const created = await owner.callTool("create_trip");
const { tripId } = created.structuredContent as { tripId: string };
await owner.callTool("add_stop", { tripId, city: "Lisbon" });

section("another caller");
await clientOf("tenant-b").callTool("add_stop", { tripId, city: "Oslo" });

section("lost update");
let stored = 10;
const readByA = stored;
arrow("Replica A", "Store", `read, and get ${readByA}`);
const readByB = stored;
arrow("Replica B", "Store", `read, and get ${readByB}`);
stored = readByA + 1;
arrow("Replica A", "Store", `write ${stored}`);
stored = readByB + 1;
arrow("Replica B", "Store", `write ${stored}`);
