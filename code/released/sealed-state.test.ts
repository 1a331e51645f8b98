// These were made by release 0.1.0. Clients may hold such values while replicas are upgraded.
import { expect, test } from "vitest";
import * as nodeBytes from "../mcp/node/platform/bytes.ts";
import * as nodeCrypto from "../mcp/node/platform/crypto.ts";
import { CursorSigner, Sealer, structured } from "../mcp/server/index.ts";
import * as webBytes from "../mcp/web/bytes.ts";
import * as webCrypto from "../mcp/web/crypto.ts";
import { ANY, ask, fc, KEY, newServer } from "../testing/index.suite.ts";

const SEALED =
  "s1.Msuh4D66xXP_gKJWZxexq-1aUb3ejNMzaw4TJ14TYwLFVPXTGnskCwJLLapTVWvf39fi0aB0s3thCXdqqr7WGE7RPIWOqsTwtyfNRJvw8lknStgKexw";
const CURSOR = "Y2Fmw6kv8J-YgA.42-MHnK3mIRJXCjB7JI36i75BeJEVraDmBcvpmRVWB0";
const REQUEST_STATE =
  "s1.ayi4SzLWrNP_fVdFYVUopIh_bKNkF8LZp-O2LUS263ZCn28D0mk87KChk7k__8aY7Gjjo9DDcSa6_OR2-M9QfRyfwEAcW1EcMP96U8-XJV-jnsf7wa1Nf1oobqfP54wdlaw";
const NEXT_PAGE = "YQ.XbEAgiAxps3ORusT5FVNpfQNiLfAgnSctAMcTw7QgqY";

test("a released seal and a released cursor still open", () => {
  expect(new Sealer(KEY).open(SEALED, "سلام")).toEqual({ note: "café 😀" });
  expect(new CursorSigner(KEY).verify(CURSOR, "list")).toBe("café/😀");
});

test("a server goes on with a round trip and a list that the release began", async () => {
  const server = newServer({ pageSize: 1 })
    .tool("a", ANY, (_args, { state }) => structured(state))
    .tool("b", ANY, () => structured(0));
  const options = { caller: { id: "ana" } };
  const call = { name: "a", arguments: { b: "é", z: 1 }, requestState: REQUEST_STATE };
  expect((await ask(server, "tools/call", call, options)).result.structuredContent).toEqual({
    step: 2,
  });
  expect(
    (await ask(server, "tools/list", { cursor: NEXT_PAGE }, options)).result.tools,
  ).toMatchObject([{ name: "b" }]);
});

test("Node and other runtimes compute the same bytes, so they can be replicas of one server", () => {
  const exactly = (length) => fc.uint8Array({ minLength: length, maxLength: length });
  const any = fc.uint8Array({ minLength: 1, maxLength: 100 });
  fc.assert(
    fc.property(exactly(32), exactly(12), any, any, (key, nonce, bound, plain) => {
      const tagged = webCrypto.encrypt(key, nonce, bound, plain);
      const results = (crypto, bytes) =>
        [
          crypto.hkdfSha256(key, bound),
          crypto.hmacSha256(key, plain),
          crypto.encrypt(key, nonce, bound, plain),
          crypto.decrypt(key, nonce, bound, tagged),
          bytes.fromBase64(nodeBytes.toBase64(plain)),
        ].map(bytes.toBase64);
      expect(results(webCrypto, webBytes)).toEqual(results(nodeCrypto, nodeBytes));
    }),
  );
});
