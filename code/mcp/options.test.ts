import { expect, test, vi } from "vitest";
import { ANY, fakeClock, KEY, listening, newServer, post } from "../testing/index.suite.ts";
import { dualEraClient } from "./legacy/index.ts";
import { HttpTransport, inProcess, McpClient } from "./node/client.ts";
import { fetchHandler, Sealer, text } from "./node/server.ts";
import { modernRequest } from "./protocol/index.ts";

const client = (options) => new McpClient(inProcess(newServer()), options);
const handler = (options) => fetchHandler(newServer(), options);
const resource = (cache) => newServer().resource("a://b", { name: "b", cache }, () => "");

test.each([
  ["listTtlMs", () => newServer({ listTtlMs: -1 })],
  ["listTtlMs", () => newServer({ listTtlMs: Number.POSITIVE_INFINITY })],
  ["listScope", () => newServer({ listScope: "shared" })],
  ["pageSize", () => newServer({ pageSize: 0 })],
  ["callsPerSecond", () => newServer({ limits: { callsPerSecond: Number.NaN } })],
  ["maxBytes", () => newServer({ limits: { maxBytes: 1 } })],
  ["cacheScope", () => resource({ ttlMs: 1 })],
  ["ttlMs", () => new Sealer(KEY, { ttlMs: "60" })],
  ["keepAliveMs", () => handler({ keepAliveMs: 0 })],
  ["allowedOrigins", () => handler({ allowedOrigins: "https://app.example" })],
  ["allowedOrigins", () => handler({ allowedOrigins: ["*"] })],
  ["allowedHosts", () => handler({ allowedHosts: ["mcp.example:443"] })],
  ["timeoutMs", () => client({ timeoutMs: -5 })],
  ["maxRounds", () => client({ maxRounds: 1.5 })],
  ["maxMessageBytes", () => new HttpTransport("http://localhost/", { maxMessageBytes: 0 })],
])("a wrong %s is refused by name", (name, make) => expect(make).toThrow(name));

test.each([Number.POSITIVE_INFINITY, 2 ** 31])("a time of %s ms is honoured", async (ms) => {
  fakeClock();
  const server = newServer().tool("slow", ANY, async () => {
    await vi.advanceTimersByTimeAsync(120_000);
    return text("done");
  });
  const slow = await dualEraClient(inProcess(server), { timeoutMs: ms }).callTool("slow");
  expect(slow.content[0].text).toBe("done");
  const sealer = new Sealer(KEY, { ttlMs: ms });
  expect(sealer.open(sealer.seal(7, ""), "")).toBe(7);
});

test("an undefined limit keeps its default", () => {
  expect(newServer({ limits: { maxMessageBytes: undefined } }).limits).toEqual(newServer().limits);
});

test("an origin and a host match as a browser writes them", async () => {
  const options = { allowedOrigins: ["https://App.Example:443/"], allowedHosts: ["MCP.example"] };
  const { url } = await listening(newServer(), options);
  const headers = { Origin: "https://app.example", Host: "mcp.example" };
  expect((await post(url, modernRequest(1, "server/discover"), headers)).status).toBe(200);
});
