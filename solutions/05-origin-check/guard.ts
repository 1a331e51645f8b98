import type { RequestListener } from "node:http";
import { ErrorCode } from "mcp-workbook/protocol";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

export function guardOrigin(
  next: RequestListener,
  allowedOrigins?: readonly string[],
): RequestListener {
  return (request, response) => {
    // <solution>
    const { origin } = request.headers;
    // A browser sends Origin with every POST, so a POST without it is no page's.
    if (origin === undefined || isAllowed(origin, allowedOrigins)) {
      return next(request, response);
    }
    // The body has not been read, so there is no id to repeat.
    const error = { code: ErrorCode.Refused, message: "Origin not allowed" };
    response.writeHead(403, { "Content-Type": "application/json" });
    response.end(JSON.stringify({ jsonrpc: "2.0", error }));
    // <stub>
    //| todo("pass an allowed request to next, and answer any other with 403");
    // </solution>
  };
}
// <solution>

function isAllowed(origin: string, listed?: readonly string[]): boolean {
  if (listed) return listed.includes(origin);
  // A sandboxed frame sends the text "null", which is not a URL.
  if (!URL.canParse(origin)) return false;
  const { protocol, hostname } = new URL(origin);
  return (
    ["http:", "https:"].includes(protocol) &&
    ["localhost", "127.0.0.1", "[::1]"].includes(hostname)
  );
}
// </solution>
