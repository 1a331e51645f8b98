import { type JsonRpcRequest, MetaKey, metaOf } from "mcp-workbook/protocol";
// <solution>

const PREFIX = "=?base64?";
const SUFFIX = "?=";
const NAME_PARAM = new Map([
  ["tools/call", "name"],
  ["prompts/get", "name"],
  ["resources/read", "uri"],
]);
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

export function headersFor(request: JsonRpcRequest): Record<string, string> {
  const { method, params = {} } = request;
  // <solution>
  const headers: Record<string, string> = {
    "Content-Type": "application/json",
    Accept: "application/json, text/event-stream",
    "MCP-Protocol-Version": String(metaOf(params)[MetaKey.protocolVersion]),
    "Mcp-Method": method,
  };
  const key = NAME_PARAM.get(method);
  if (key) headers["Mcp-Name"] = toHeaderValue(String(params[key]));
  return headers;
  // <stub>
  //| return todo("build the headers for this request");
  // </solution>
}
// <solution>

function toHeaderValue(name: string): string {
  const survives = /^[\x20-\x7e]*$/.test(name) && name === name.trim();
  // Sent as it is, such a name would be unwrapped into a different one.
  const looksWrapped = name.startsWith(PREFIX) && name.endsWith(SUFFIX);
  if (survives && !looksWrapped) return name;
  return PREFIX + Buffer.from(name).toString("base64") + SUFFIX;
}
// </solution>
