import { type JsonRpcRequest, MetaKey, metaOf } from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

export function headersFor(request: JsonRpcRequest): Record<string, string> {
  const { method, params = {} } = request;
  return todo("build the headers for this request");
}
