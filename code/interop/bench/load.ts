import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { type JsonObject, mirrorHeaders, modernRequest } from "../../mcp/protocol/index.ts";
import { temporaryFolder } from "../../system/folders.ts";

const autocannon = createRequire(import.meta.url)("autocannon");

export const ADD = { name: "add", arguments: { a: 2, b: 3 } };

const CONNECTIONS = 32;

function callOf(params: JsonObject, token = "") {
  const request = modernRequest(1, "tools/call", params);
  const headers = {
    "Content-Type": "application/json",
    Accept: "application/json, text/event-stream",
    ...mirrorHeaders(request),
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  return { method: "POST", headers, body: JSON.stringify(request) };
}

/** Requests a second, for a bounded time. Any wrong answer is an error. */
export async function load(
  url: string,
  params: JsonObject,
  expected: string,
  { seconds = 4, token = "" } = {},
) {
  const result = await autocannon({
    url,
    ...callOf(params, token),
    connections: CONNECTIONS,
    timeout: 60,
    duration: seconds,
    verifyBody: (body: string) => body.includes(expected),
  });
  if (result.errors + result.non2xx + result.mismatches > 0)
    throw new Error(`${url} gave wrong answers`);
  return result.requests.total / result.duration;
}

/** The same from wrk. It is fast enough to fill a bare server, which autocannon may not be. */
export async function loadWithWrk(url: string, params: JsonObject, expected: string) {
  const { method, headers, body } = callOf(params);
  const script = join(temporaryFolder(), "call.lua");
  writeFileSync(
    script,
    `wrk.method = "${method}"
    wrk.body = [[${body}]]
    function response(status, headers, body)
      if status ~= 200 or not body:find([[${expected}]], 1, true) then os.exit(1) end
    end`,
  );
  const flags = Object.entries(headers).flatMap(([name, value]) => ["-H", `${name}: ${value}`]);
  const args = ["-t1", `-c${CONNECTIONS}`, "-d4s", "-s", script, ...flags, url];
  const { stdout } = await promisify(execFile)("wrk", args);
  if (stdout.includes("Socket errors")) throw new Error(`${url} dropped requests`);
  return Number(/Requests\/sec:\s+([\d.]+)/.exec(stdout)?.[1]);
}
