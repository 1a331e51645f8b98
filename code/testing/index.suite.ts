import { execFile } from "node:child_process";
import { once } from "node:events";
import { promises, readFileSync } from "node:fs";
import { createServer, request as httpRequest } from "node:http";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { getRequestListener } from "@hono/node-server";
import fc from "fast-check";
import { onTestFinished, vi } from "vitest";
import { makeFolder } from "../checker/node/operating-system.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { findProgram } from "../deploy/processes.ts";
import { protectedFetchHandler, serveProtected } from "../mcp/node/auth.ts";
import { HttpTransport, inProcess, StdioTransport } from "../mcp/node/client.ts";
import { fetchHandler, McpServer, serveHttp, serveStdio } from "../mcp/node/server.ts";
import { mirrorHeaders, modernRequest } from "../mcp/protocol/index.ts";
import { onAbort } from "../mcp/protocol/timers.ts";
import { removeFolder } from "../system/folders.ts";

fc.configureGlobal({ seed: 20260728, numRuns: 200 });

export { fc };
export const KEY = "a key for tests, of 32 or more characters";
export const ANY = { inputSchema: { type: "object" } };
export const BIN = join(PACKAGE_ROOT, "code", "cli", "bin.js");
/** On Windows, the commands that we print are for PowerShell, even where Git has brought an sh. */
export const HAS_SHELL = process.platform !== "win32" && Boolean(findProgram("curl"));

export function newServer(options = {}) {
  return new McpServer({ name: "test", version: "1" }, { sealingKey: KEY, ...options });
}

/** A folder with these files, which lasts for one test. */
export function scratchFolder(tree = {}) {
  const folder = makeFolder(tree);
  onTestFinished(() => removeFolder(folder));
  return folder;
}

export function eventually(assertion) {
  return vi.waitFor(assertion, { timeout: 30_000, interval: 10 });
}

/** For one test, time passes only when the test advances it. Sockets and processes stay real. */
export function fakeClock() {
  vi.useFakeTimers({
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"],
  });
  onTestFinished(() => vi.useRealTimers());
}

/** A spy that lasts for one test, even if that test fails. */
export function spyOn(...args) {
  const spy = vi.spyOn(...args);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** The same for a function of node:fs/promises, which source files import by its name. */
export function spyOnFiles(name) {
  // These run in reverse order, so this one follows the end of the spy.
  onTestFinished(() => syncBuiltinESMExports());
  const spy = spyOn(promises, name);
  syncBuiltinESMExports();
  return spy;
}

/** Sets environment variables for one test. */
export function setEnvironment(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** Work that goes on until its request or task is cancelled, and then rejects. */
export function untilAborted({ signal }) {
  return new Promise((_resolve, reject) => onAbort(signal, () => reject(signal.reason)));
}

/** One request in process. Gives the response. */
export async function ask(server, method, params = {}, { capabilities, caller, ...options } = {}) {
  const request = modernRequest(1, method, params, capabilities);
  return (await inProcess(server, { caller }).request(request, options)).message;
}

export async function listening(endpoint, options) {
  const running = await serveHttp(endpoint, options);
  onTestFinished(() => running.close({ graceMs: 0 }));
  return running;
}

/** A fetch handler on a real port. */
async function mounted(handler) {
  const listener = getRequestListener(handler, { overrideGlobalObjects: false });
  const server = createServer({ maxHeaderSize: 64 * 1024 }, listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/mcp` };
}

/** The two ways to serve HTTP. A suite that runs on both holds them to the same behaviour. */
export const ADAPTERS = {
  "node:http": {
    listening,
    async protect(endpoint, protection, options) {
      const running = await serveProtected(endpoint, protection, options);
      onTestFinished(() => running.close({ graceMs: 0 }));
      return running;
    },
  },
  fetch: {
    listening: (...args) => mounted(fetchHandler(...args)),
    protect: (...args) => mounted(protectedFetchHandler(...args)),
  },
};

/** A POST with exactly these headers and this body. A request object brings its mirrored headers. */
export async function post(url, body, headers = {}, method = "POST") {
  const isMessage = Boolean(body?.method);
  const all = {
    "Content-Type": "application/json",
    ...(isMessage && mirrorHeaders(body)),
    ...headers,
  };
  const outgoing = httpRequest(url, {
    method,
    headers: JSON.parse(JSON.stringify(all)),
    agent: false,
  });
  outgoing.on("error", () => {}).end(isMessage ? Buffer.from(JSON.stringify(body)) : body);
  const [response] = await once(outgoing, "response");
  const raw = await text(response);
  const message = response.headers["content-type"] === "application/json" ? JSON.parse(raw) : {};
  return { ...message, raw, status: response.statusCode, headers: response.headers };
}

/** A server on in-memory stdio. */
export function piped(endpoint, options) {
  // Stated, because its default differs between versions of Node.
  const highWaterMark = options?.highWaterMark ?? 16_384;
  const [input, output] = [new PassThrough(), new PassThrough({ highWaterMark })];
  const done = serveStdio(endpoint, { input, output, ...options });
  const messages = [];
  let rest = "";
  const read = () =>
    output.setEncoding("utf8").on("data", (chunk) => {
      const lines = (rest + chunk).split("\n");
      rest = lines.pop();
      for (const line of lines) messages.push(JSON.parse(line));
    });
  if (!options?.unread) read();
  const write = (message) => input.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  return { input, output, messages, write, done, read };
}

/** An HTTP server that answers as the test says. It gets (message, response, request). */
export async function scriptedHttp(script, options) {
  const server = createServer(async (request, response) => {
    const body = String(await buffer(request));
    const answer = await script(body.startsWith("{") ? JSON.parse(body) : {}, response, request);
    if (!answer?.result && !answer?.error) return;
    const { status = 200, headers, ...message } = answer;
    response.writeHead(status, { "Content-Type": "application/json", ...headers });
    response.end(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(body || "{}").id, ...message }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return new HttpTransport(`http://127.0.0.1:${server.address().port}/mcp`, options);
}

/** The command for a child that runs `script(message, send, state)` on each line. */
export function scriptedCommand(script) {
  const program = `const state = {};
    const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
    require("node:readline").createInterface({ input: process.stdin })
      .on("line", (line) => (${script})(JSON.parse(line), send, state));`;
  return [process.execPath, "-e", program];
}

export function scriptedStdio(script, options) {
  const transport = new StdioTransport(scriptedCommand(script), options);
  onTestFinished(() => transport.close());
  return transport;
}

/** Runs the command line as a user would. */
export function cli(cwd, args, env = {}) {
  const options = {
    cwd,
    env: { ...process.env, INIT_CWD: "", FORCE_COLOR: undefined, ...env },
    maxBuffer: 1e8,
  };
  return new Promise((resolve) => {
    execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Sends a request, and gives the response without reading its body. */
export async function openStream(url, request, more) {
  const headers = { "Content-Type": "application/json", ...mirrorHeaders(request), ...more };
  const outgoing = httpRequest(url, { method: "POST", headers, agent: false });
  outgoing.on("error", () => {}).end(JSON.stringify(request));
  return (await once(outgoing, "response"))[0].on("error", () => {});
}

/** Silences console.error for one test, and gives the lines that it was sent. */
export function loggedErrors() {
  const lines = [];
  spyOn(console, "error").mockImplementation((line) => lines.push(String(line)));
  return lines;
}

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // An orphan that has ended stays listed until something reaps it.
    return (
      process.platform !== "linux" || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ")
    );
  } catch {
    return false;
  }
}

/** On Linux: the children of a process. */
export function childrenOf(pid) {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8")
    .split(" ")
    .filter(Boolean)
    .map(Number);
}

/** On Linux: the runner processes that a process has started. */
export function runnersOf(pid) {
  return childrenOf(pid).filter((child) =>
    readFileSync(`/proc/${child}/cmdline`, "utf8").includes("boot.cjs"),
  );
}
