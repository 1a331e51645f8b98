// For each rule, a change to the sound server that breaks that rule and no other.
import {
  ErrorCode,
  encodeHeaderValue,
  McpError,
  MetaKey,
  mirrorHeaders,
} from "../mcp/protocol/index.ts";

const on = (method, change) => ({
  reply: ({ result }, request, _reply, exchange) =>
    request.method === method && result && change(result, exchange),
});
const isHeaderError = ({ error }, { method }) => error.code === -32020 && method !== "initialize";
const onError = (applies, change) => ({
  reply: (message, request, reply) =>
    message.error && !isHeaderError(message, request) && applies(request) && change(message, reply),
});
const succeed = (result) => (message, reply) => {
  const _meta = { [MetaKey.serverInfo]: { name: "s", version: "1" } };
  Object.assign(message, {
    error: undefined,
    result: { resultType: "complete", ttlMs: 0, cacheScope: "public", _meta, ...result },
  });
  reply.status = 200;
};
const method = (name) => (request) => request.method === name;
const toolA = (change) =>
  on("tools/list", ({ tools }) => tools[0].name === "a" && change(tools[0], tools));
const toolB = (change) => toolA((_a, tools) => change(tools[1]));
const extra = (message) =>
  on("prompts/list", (_result, { send }) => send({ jsonrpc: "2.0", ...message }));
const head = (change) => ({
  http(request, response) {
    const { writeHead } = response;
    response.writeHead = (status, headers = {}) =>
      writeHead.call(response, change(status, headers, request) ?? status, headers);
  },
});
const challenge = () => new McpError(ErrorCode.Refused, "No", { status: 401 });
const asks = (more) =>
  on("prompts/get", (result) => Object.assign(result, { resultType: "input_required", ...more }));
let flips = 0;

const inTask = (method, change) => ({
  asTask: true,
  reply: (message, request) => request.method === method && change(message),
});

export const MUTANTS = {
  "TASK-1": {
    reply: ({ result }, { method }) =>
      method === "tools/call" && result && (result.resultType = "task"),
  },
  "TASK-2": inTask("tasks/cancel", ({ error }) => error && (error.code = -32602)),
  "TASK-3": inTask("tasks/get", (message) => {
    if (message.result)
      Object.assign(message, { result: undefined, error: { code: -32602, message: "No" } });
  }),
  "TASK-4": inTask("tasks/get", ({ result }) => delete result?.result),
  "TASK-5": inTask("tasks/get", ({ error }) => error?.code === -32602 && (error.code = -32603)),
  "RPC-1": { reply: (message, { id }) => id === 0 && (message.jsonrpc = "1.0") },
  "RPC-3": { reply: (message, { id }) => id === 0 && (message.id = "0") },
  "RPC-5": extra({ id: 1, method: "ping" }),
  "RPC-6": onError(method("probe/no-such-method"), (_message, reply) => (reply.status = 200)),
  "RPC-7": onError(method("initialize"), ({ error }) => (error.code = -32042)),
  "RPC-8": onError(method("initialize"), ({ error }) => (error.code = -32000)),
  "META-2": {
    request: ({ params }) => params._meta && (params._meta[MetaKey.clientCapabilities] ??= {}),
  },
  "META-4": {
    request: ({ params: { _meta = {} } }, { headers: { socket } }) =>
      (socket.known = _meta[MetaKey.clientCapabilities] ??= socket.known),
  },
  "META-7": on("prompts/list", ({ _meta }) => (_meta["my key"] = 1)),
  "META-9": {
    request: ({ params }) => params._meta && (params._meta[MetaKey.clientInfo] ??= "required"),
  },
  "VER-1": onError(
    () => true,
    ({ error }) => error.code === -32022 && (error.data = undefined),
  ),
  "VER-3": on("server/discover", (result) => (result.supportedVersions = "2026-07-28")),
  "VER-4": on("server/discover", ({ capabilities }) => (capabilities.prompts = undefined)),
  "VER-5": on("server/discover", ({ capabilities }) => (capabilities.extensions = { tasks: {} })),
  "VER-7": on("server/discover", ({ capabilities }) => (capabilities.logging = {})),
  "RES-1": on("prompts/list", (result) => (result.resultType = undefined)),
  "RES-3": on("prompts/list", (result) => (result._meta = {})),
  "RES-5": on("prompts/list", ({ prompts }, { headers: { socket } }) =>
    prompts.push({ name: `p${socket.remotePort}` }),
  ),
  "CACHE-1": on("resources/read", (result) => (result.ttlMs = -1)),
  "CACHE-8": on("tools/list", (result) => result.nextCursor && (result.cacheScope = "private")),
  "TOOL-1": toolB((tool) => (tool.inputSchema.required = "name")),
  "TOOL-2": toolA((_tool, tools) => flips++ % 2 && tools.reverse()),
  "TOOL-3": toolB((tool) => (tool.name = "two words")),
  "TOOL-6": on("tools/call", (result) => Object.assign(result, { content: result.content[0] })),
  "TOOL-7": on("tools/call", ({ content }) => content.push({ type: "image", data: "AA==" })),
  "TOOL-8": onError(method("tools/call"), succeed({ content: [], isError: true })),
  "TOOL-10": toolA((tool) => (tool.outputSchema.required = ["missing"])),
  "TOOL-11": on("tools/call", (result) => (result.content[0].text = "one")),
  "XH-1": toolB(
    (tool) => (tool.inputSchema.properties = { a: { type: "string", "x-mcp-header": "A B" } }),
  ),
  "XH-2": toolB(
    (tool) => (tool.inputSchema.properties = { a: { type: "number", "x-mcp-header": "A" } }),
  ),
  "XH-7": toolB(
    (tool) => (tool.inputSchema.properties = { apiKey: { type: "string", "x-mcp-header": "A" } }),
  ),
  "RSRC-1": on("resources/list", ({ resources }) => (resources[0].name = undefined)),
  "RSRC-2": on(
    "resources/templates/list",
    ({ resourceTemplates }) => (resourceTemplates[0].uriTemplate = "t://{id"),
  ),
  "RSRC-3": on("resources/read", ({ contents }) => (contents[0].text = undefined)),
  "RSRC-4": onError(
    method("resources/read"),
    (message, reply) => message.error.code === -32602 && succeed({ contents: [] })(message, reply),
  ),
  "PRM-1": on("prompts/list", ({ prompts }) => prompts.push({ title: "Nameless" })),
  "PRM-2": on("prompts/get", ({ messages }) => (messages[0].role = "system")),
  "PRM-3": onError(method("prompts/get"), ({ error }) => (error.code = -32603)),
  "CMP-2": on(
    "completion/complete",
    ({ completion }) => (completion.values = Array(101).fill("v")),
  ),
  "CMP-3": onError(method("completion/complete"), succeed({ completion: { values: [] } })),
  "PAGE-3": {
    request: ({ params }) => params.cursor?.startsWith("not-") && (params.cursor = undefined),
  },
  "MRTR-1": on("completion/complete", (result) =>
    Object.assign(result, { resultType: "input_required", requestState: "s" }),
  ),
  "MRTR-2": asks({}),
  "MRTR-4": asks({ inputRequests: { r: { method: "roots/list" } } }),
  "SUB-2": { notify: (message) => ({ ...message, method: "notifications/tools/list_changed" }) },
  "SUB-3": { notify: (message) => ({ ...message, params: { notifications: {} } }) },
  "SUB-4": {
    notify: (message) => ({
      ...message,
      params: { ...message.params, notifications: { promptsListChanged: true } },
    }),
  },
  "LOG-1": extra({ method: "notifications/message", params: { level: "info", data: "" } }),
  // This rule binds only a server that logs, which VER-7 advises against.
  "LOG-4": {
    ...on("server/discover", ({ capabilities }) => (capabilities.logging = {})),
    request: ({ params }) => delete params._meta?.[MetaKey.logLevel],
    also: ["VER-7"],
  },
  "PROG-3": extra({ method: "notifications/progress", params: { progressToken: 1, progress: 1 } }),
  "HTTP-3": head(
    (_status, headers, { headers: sent }) =>
      void (sent["mcp-method"] === "prompts/list" && (headers["Content-Type"] = "text/plain")),
  ),
  "HTTP-4": head((status) => (status === 202 ? 200 : status)),
  "HTTP-5": { http: ({ headers }) => delete headers.origin },
  "HTTP-8": head((_status, headers) => void delete headers["X-Accel-Buffering"]),
  "HDR-3": {
    request: (request, { headers }) => (headers["mcp-name"] = mirrorHeaders(request)["Mcp-Name"]),
  },
  "HDR-5": {
    http: ({ headers }) =>
      headers["mcp-name"]?.startsWith("=?") && (headers["mcp-name"] = "literal"),
  },
  "HDR-6": {
    http: ({ headers, rawHeaders }) =>
      rawHeaders.includes("Mcp-Method") || delete headers["mcp-method"],
  },
  "ERA-6": onError(method("initialize"), ({ error }) => (error.message = "No")),
  "ERA-7": head((status) => (status === 405 ? 404 : status)),
  "AUTH-2": {
    authenticate: ({ headers }) =>
      headers.authorization === "Bearer good" ? { id: "a" } : Promise.reject(challenge()),
    http: ({ url, headers }, response) =>
      url.includes("well-known") &&
      response.end(JSON.stringify({ resource: `http://${headers.host}/mcp` })),
  },
  "AUTH-3": {
    also: ["AUTH-2"],
    authenticate: ({ headers }) =>
      headers.authorization === "Bearer good" ? { id: "a" } : Promise.reject(challenge()),
  },
  "AUTH-6": {
    authenticate: ({ headers }) =>
      headers.authorization ? { id: "a" } : Promise.reject(challenge()),
    http: ({ url, headers }, response) =>
      url.includes("well-known") &&
      response.end(
        JSON.stringify({
          resource: `http://${headers.host}/mcp`,
          authorization_servers: ["https://login.example"],
        }),
      ),
  },
};

const fillIn = (name) => ({
  request(request, { headers }) {
    headers[name.toLowerCase()] ??= mirrorHeaders(request)[name];
  },
});
const rewrite = (name, change) => ({
  http: ({ headers }) => void (headers[name] &&= change(headers[name])),
});

/** A rule can have several parts, and a server may break only one of them. */
export const PARTS = [
  ["HDR-3", "no Mcp-Name", fillIn("Mcp-Name")],
  ["HDR-3", "no Mcp-Method", fillIn("Mcp-Method")],
  ["HDR-3", "no MCP-Protocol-Version", fillIn("MCP-Protocol-Version")],
  [
    "HDR-3",
    "a bare é",
    rewrite("mcp-name", (name) =>
      /[^ -~]/.test(name) ? encodeHeaderValue(Buffer.from(name, "latin1").toString()) : name,
    ),
  ],
  ["HDR-5", "upper case", rewrite("mcp-name", (name) => name.replace("BASE64", "base64"))],
  [
    "HDR-5",
    "no end marker",
    rewrite("mcp-name", (name) => name.replace(/^(=\?base64\?[^?]*)$/, "$1?=")),
  ],
  ["HDR-6", "another case", rewrite("mcp-method", (name) => name.toLowerCase())],
  [
    "HTTP-4",
    "has a body",
    {
      http: ({ headers }, response) =>
        headers["mcp-method"] === "notifications/probe" && response.writeHead(202).end("Accepted"),
    },
  ],
  [
    "HTTP-5",
    "localhost.probe",
    rewrite("origin", (origin) => origin.replace(/(?<=localhost).*/, "")),
  ],
  [
    "ERA-7",
    "not ignored",
    { http: ({ headers }, response) => headers["mcp-session-id"] && response.writeHead(404).end() },
  ],
  [
    "PRM-3",
    "required argument",
    { request: ({ method, params }) => method === "prompts/get" && (params.arguments = { x: "" }) },
  ],
  [
    "CMP-3",
    "no parameters",
    onError(
      ({ method, params }) => method === "completion/complete" && !params.ref,
      ({ error }) => (error.code = -32603),
    ),
  ],
  [
    "TOOL-8",
    "no name",
    onError(
      ({ method, params }) => method === "tools/call" && !params.name,
      ({ error }) => (error.code = -32603),
    ),
  ],
  [
    "SUB-2",
    "no filter",
    { notify: (message) => ({ ...message, params: { _meta: message.params._meta } }) },
  ],
  ["RPC-8", "reserves", onError(method("initialize"), ({ error }) => (error.code = -32500))],
  [
    "RSRC-2",
    "uriTemplate",
    on(
      "resources/templates/list",
      ({ resourceTemplates: [first] }) => (first.uriTemplate = "t://{id|name}"),
    ),
  ],
];

export const STDIO_MUTANTS = {
  "STD-2": 'console.log("Server started");',
  // Only the process that the rule is judged on stays, so that the probe waits once.
  "STD-3": `process.stdin.on("data", (chunk) => String(chunk).includes("notifications/probe") && setInterval(() => {}, 1000));`,
  "RPC-4": `process.stdin.on("data", (chunk) => String(chunk).includes("notifications/probe") && console.log('{"jsonrpc":"2.0","id":null,"error":{"code":-32601,"message":"No"}}'));`,
};
