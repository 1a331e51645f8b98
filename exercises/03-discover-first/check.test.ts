import { check, expect, record } from "mcp-workbook/harness";
import { survey } from "./survey.ts";

const [REAL, NEXT, LATEST] = ["2026-07-28", "2099-01-01", "2099-12-31"];
const EVERYTHING = { tools: {}, prompts: {}, resources: {} };
const NAMES = { tools: ["search", "fetch"], prompts: ["triage"], resources: ["faq", "terms"] };
const NOTHING = { tools: [], prompts: [], resources: [] };
const LISTS = ["prompts/list", "resources/list", "tools/list"];

/** Surveys a scripted server. `alter` can replace any of its answers. */
async function run({
  versions = [REAL],
  supported = [REAL],
  capabilities = EVERYTHING,
  alter = (_method, answer) => answer,
}) {
  const requests = [];
  const answers = [];

  function answerTo(method, requested) {
    if (!supported.includes(requested)) {
      const data = { supported, requested };
      return { error: { code: -32022, message: "Unsupported protocol version", data } };
    }
    const common = { resultType: "complete", ttlMs: 0, cacheScope: "public" };
    if (method === "server/discover") {
      return { result: { ...common, supportedVersions: supported, capabilities } };
    }
    const [kind] = method.split("/");
    if (!LISTS.includes(method) || !capabilities[kind]) {
      return { error: { code: -32601, message: "Method not found" } };
    }
    const items = NAMES[kind].map((name) => ({
      name,
      ...(kind === "tools" && { inputSchema: { type: "object" } }),
      ...(kind === "resources" && { uri: `help://${name}` }),
    }));
    return { result: { ...common, [kind]: items } };
  }

  async function send(method, version) {
    if (requests.length >= 10) throw new Error("Stopped after 10 requests");
    const { result, error } = alter(method, answerTo(method, version));
    requests.push(`${method} in ${version}`);
    answers.push(error ? `error ${error.code}` : `result (resultType: ${result.resultType})`);
    const id = requests.length;
    return error ? { jsonrpc: "2.0", id, error } : { jsonrpc: "2.0", id, result };
  }

  const outcome = await survey(send, Object.freeze(versions)).then(
    (found) => ({ found }),
    (thrown) => ({ thrown, threw: true }),
  );
  record(
    [`(the host speaks ${versions.join(", ")})`, ...requests].join("\n"),
    [
      `(the server speaks ${supported.join(", ")},`,
      ` and declares ${JSON.stringify(capabilities)})`,
      ...answers,
      outcome.threw
        ? `survey threw ${outcome.thrown}`
        : `survey gave ${JSON.stringify(outcome.found)}`,
    ].join("\n"),
  );
  return { ...outcome, requests };
}

check("discovers, and returns the names in each list", "VER-3", async () => {
  const { found, requests } = await run({});
  expect(requests[0], "Start with discovery").toBe(`server/discover in ${REAL}`);
  expect(found, "Return the version and the names").toEqual({ version: REAL, ...NAMES });
});

check("lists only what is declared", "VER-4", async () => {
  for (const [capabilities, kinds] of [
    [{ tools: {} }, ["tools"]],
    [{ prompts: { listChanged: false }, completions: {} }, ["prompts"]],
    [{ resources: { subscribe: true }, tools: { listChanged: true } }, ["resources", "tools"]],
    [{}, []],
  ]) {
    const { found, requests } = await run({ capabilities });
    expect(requests.slice(1).sort(), "Ask for each declared list, and no other").toEqual(
      kinds.map((kind) => `${kind}/list in ${REAL}`),
    );
    const listed = Object.fromEntries(kinds.map((kind) => [kind, NAMES[kind]]));
    expect(found, "A list that is not declared is []").toEqual({
      version: REAL,
      ...NOTHING,
      ...listed,
    });
  }
});

check("lists in the host's best shared version", "VER-3", async () => {
  for (const [versions, supported, best] of [
    [[LATEST, NEXT, REAL], [REAL, NEXT], NEXT],
    [[NEXT, REAL], [LATEST, REAL], REAL],
    [[REAL, NEXT], [NEXT, REAL], REAL],
    [[NEXT, LATEST, REAL], [LATEST, NEXT, REAL], NEXT],
  ]) {
    const { found, requests } = await run({ versions, supported });
    expect(requests[0], "Discover in PROTOCOL_VERSION").toBe(`server/discover in ${REAL}`);
    expect(found?.version, "Take the host's first version that the server has").toBe(best);
    expect(requests.slice(1).sort(), "Send each list in the chosen version").toEqual(
      LISTS.map((method) => `${method} in ${best}`),
    );
  }
});

check("discovers again when the version is refused", "VER-2", async () => {
  for (const [supported, best] of [
    [[NEXT], NEXT],
    [[NEXT, LATEST], LATEST],
  ]) {
    const { found, requests } = await run({ versions: [LATEST, NEXT, REAL], supported });
    expect(requests[1], "After -32022, discover again").toBe(`server/discover in ${best}`);
    expect(found, "Carry on with the second answer").toEqual({ version: best, ...NAMES });
  }
});

check("throws when no version is shared", "VER-2", async () => {
  const { threw, requests } = await run({ versions: [NEXT, REAL], supported: [LATEST] });
  expect(threw, "With no shared version, throw").toBe(true);
  expect(requests.length, "With no shared version, send nothing more").toBe(1);
});

check("retries only once", "VER-2", async () => {
  const data = { supported: [NEXT], requested: REAL };
  const alter = () => ({ error: { code: -32022, message: "Unsupported protocol version", data } });
  const { threw, requests } = await run({ versions: [NEXT, REAL], supported: [NEXT], alter });
  expect(requests.length, "Send discovery twice at most").toBe(2);
  expect(threw, "If the second try is refused too, throw").toBe(true);
});

check("throws on any other error, with no retry", "RPC-3", async () => {
  const error = { code: -32603, message: "Internal error", data: { supported: [REAL] } };
  for (const failing of ["server/discover", ...LISTS]) {
    const alter = (method, answer) => (method === failing ? { error } : answer);
    const { threw, thrown, requests } = await run({ alter });
    expect(threw, `Throw when ${failing} fails`).toBe(true);
    expect(thrown, "Look for an error before you read the result").not.toBeInstanceOf(TypeError);
    const tries = requests.filter((request) => request.startsWith(failing));
    expect(tries.length, "Retry only after -32022").toBe(1);
  }
});

check("takes a missing resultType as complete", "RES-2", async () => {
  const alter = (_method, { result: { resultType: _dropped, ...result } }) => ({ result });
  const { found } = await run({ alter });
  expect(found, "Accept a result with no resultType").toEqual({ version: REAL, ...NAMES });
});

check("throws on a resultType that is not complete", "RES-2", async () => {
  for (const [odd, resultType] of [
    ["server/discover", "partial"],
    ["prompts/list", "draft"],
    ["tools/list", "input_required"],
  ]) {
    const alter = (method, { result }) => ({
      result: method === odd ? { ...result, resultType } : result,
    });
    const { threw } = await run({ alter });
    expect(threw, `Throw when ${odd} gives "${resultType}"`).toBe(true);
  }
});
