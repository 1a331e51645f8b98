import { check, expect, modernMeta, record } from "mcp-workbook/harness";
import { form } from "mcp-workbook/server";
import { MAX_REQUESTS, requestUntilComplete } from "./client.ts";

const _meta = modernMeta({ elicitation: {} });
const PARAMS = { name: "book_room", arguments: { floor: 3 }, _meta };
const DONE = { resultType: "complete", content: [{ type: "text", text: "Booked." }] };

const question = (message) =>
  form(message, { type: "object", properties: { reply: { type: "string" } } });
const answerTo = (message) => ({ action: "accept", content: { reply: `About: ${message}` } });
const needs = (fields) => ({ resultType: "input_required", ...fields });
const asks = (key, requestState) =>
  needs({ inputRequests: { [key]: question(key) }, requestState });
const asJson = (value) => JSON.parse(JSON.stringify(value));

/** Runs one call against a server that gives `results` in order. */
async function run(results, { method = "tools/call", params = PARAMS, answer } = {}) {
  const [sent, ids, asked] = [[], [], []];
  const given = structuredClone(params);
  const client = {
    nextId() {
      ids.push(700 + ids.length * 7);
      return ids.at(-1);
    },
    async send(request) {
      const result = results[sent.length] ?? new Error("One request too many was sent");
      sent.push(asJson(request));
      record(sent.at(-1), result instanceof Error ? String(result) : asJson(result));
      if (result instanceof Error) throw result;
      return asJson(result);
    },
    async answer(request) {
      asked.push(request);
      return answer ? answer(request) : answerTo(request.params.message);
    },
  };
  const outcome = await requestUntilComplete(client, method, given).then(
    (result) => ({ result }),
    (error) => ({ error }),
  );
  return { ...outcome, sent, ids, asked, given };
}

/** The same, for a call that has to reach the last result. Adds the last request's params. */
async function finish(results, options) {
  const outcome = await run(results, options);
  if (outcome.error) throw outcome.error;
  expect(outcome.result, "Go on until the result is final, and return it").toEqual(results.at(-1));
  return { ...outcome, params: outcome.sent.at(-1).params };
}

check("returns a complete result, or one with no type, after one request", "RES-2", async () => {
  for (const result of [DONE, { content: [] }]) {
    const { sent, ids } = await finish([result]);
    expect(sent, "Send one request, with the method and params as given").toEqual([
      { jsonrpc: "2.0", id: ids[0], method: "tools/call", params: PARAMS },
    ]);
  }
});

check("throws on a result type that it does not know", "RES-2", async () => {
  const unknown = { resultType: "deferred", requestState: "later" };
  for (const results of [[unknown], [asks("day"), unknown]]) {
    const { error, sent } = await run([...results, DONE]);
    expect(error, 'Throw when resultType is "deferred"').toBeDefined();
    expect(sent.length, "Do not retry after an unknown type").toBe(results.length);
  }
});

check("retries the original request, with each answer under its key", "MRTR-5", async () => {
  const inputRequests = { day: question("Which day?"), "room/size": question("How many?") };
  const inputResponses = { day: answerTo("Which day?"), "room/size": answerTo("How many?") };
  for (const [method, params] of [
    ["tools/call", PARAMS],
    ["resources/read", { uri: "rooms://third-floor", _meta }],
    ["prompts/get", { name: "invite", arguments: { tone: "formal" }, _meta }],
  ]) {
    const { sent, asked } = await finish([needs({ inputRequests }), DONE], { method, params });
    expect(asked, "Pass each question to answer once").toEqual(Object.values(inputRequests));
    expect(sent[1].method, "A retry has the original method").toBe(method);
    expect(sent[1].params, "A retry has the original params and the answers").toEqual({
      ...params,
      inputResponses,
    });
  }
});

check("gives every request a new id", "MRTR-5", async () => {
  const { sent, ids } = await finish([asks("day", "one"), asks("hour", "two"), DONE]);
  const fresh = new Set(sent.map(({ id }) => id).filter((id) => ids.includes(id)));
  expect(fresh.size, "Call nextId() for each of the three requests").toBe(3);
});

check("returns the state exactly", "MRTR-6", async () => {
  for (const state of ["c2VhbGVk==", ' { "step": 1.0 }\n', ""]) {
    const { params } = await finish([asks("day", state), DONE]);
    expect(params.requestState, "Copy requestState, whatever it holds").toBe(state);
  }
});

check("sends no inputResponses when nothing was asked", "WB-20", async () => {
  for (const inputRequests of [undefined, {}]) {
    const { params } = await finish([needs({ inputRequests, requestState: "busy" }), DONE]);
    expect(params, "With no questions, add only the state").toEqual({
      ...PARAMS,
      requestState: "busy",
    });
  }
});

check("carries nothing over from an earlier round", "MRTR-6", async () => {
  for (const [second, added] of [
    [asks("hour"), { inputResponses: { hour: answerTo("hour") } }],
    [needs({ requestState: "two" }), { requestState: "two" }],
    [asks("day", "two"), { inputResponses: { day: answerTo("day") }, requestState: "two" }],
  ]) {
    const { params, given } = await finish([asks("day", "one"), second, DONE]);
    expect(params, "Add only what the latest result called for").toEqual({ ...PARAMS, ...added });
    expect(given, "Do not change the caller's params").toStrictEqual(PARAMS);
  }
});

check("keeps two calls at once apart", "MRTR-6", async () => {
  const keys = ["day", "hour"];
  const calls = await Promise.all(keys.map((key) => finish([asks(key, key), DONE])));
  for (const [index, key] of keys.entries()) {
    record(calls[index].sent[1], DONE);
    expect(calls[index].params, "Each call needs its own state and answers").toEqual({
      ...PARAMS,
      inputResponses: { [key]: answerTo(key) },
      requestState: key,
    });
  }
});

check("puts questions one at a time", "WB-21", async () => {
  const events = [];
  async function answer() {
    events.push("asked");
    await new Promise(setImmediate);
    events.push("answered");
    return { action: "cancel" };
  }
  const inputRequests = { day: question("Which day?"), hour: question("What time?") };
  await finish([needs({ inputRequests }), DONE], { answer });
  expect(events.join(", "), "Await each answer before the next question").toBe(
    "asked, answered, asked, answered",
  );
});

check("sends a decline or a cancel to the server", "MRTR-5", async () => {
  for (const action of ["decline", "cancel"]) {
    const { params } = await finish([asks("day"), DONE], { answer: () => ({ action }) });
    expect(params.inputResponses, "Pass the answer on as it is").toEqual({ day: { action } });
  }
});

check("gives up after MAX_REQUESTS requests, and no sooner", "WB-8", async () => {
  const questions = (length) => Array.from({ length }, () => asks("day", "again"));
  await finish([...questions(MAX_REQUESTS - 1), DONE]);
  const { error, sent, asked } = await run([...questions(MAX_REQUESTS), DONE]);
  expect(sent.length, "The number of requests to a server that keeps asking").toBe(MAX_REQUESTS);
  expect(error, "Throw when the last request still needs input").toBeDefined();
  expect(asked.length, "Do not ask what you will not send").toBe(MAX_REQUESTS - 1);
});

check("lets an error from the server or the user's side through", "MRTR-5", async () => {
  const failure = new Error("This step failed");
  const refused = await run([asks("day", "one"), failure, DONE]);
  expect(refused.error, "When send rejects, let that error through").toBe(failure);
  const unanswered = await run([asks("day"), DONE], { answer: () => Promise.reject(failure) });
  expect(unanswered.error, "When answer rejects, let that error through").toBe(failure);
  expect(unanswered.sent.length, "Do not retry without the answer").toBe(1);
});
