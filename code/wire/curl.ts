import type { WireEvent } from "../mcp/client/transport.ts";
import { safe } from "../terminal/style.ts";

/** How one kind of shell spells a curl command. The token and the session stay in variables. */
interface Shell {
  command(
    url: string,
    headers: string[],
    variables: string[],
    body: string,
    flags: string[],
  ): string;
  token: string;
  nowhere: string;
  /** Sets SESSION from a command that prints a reply's head. */
  setSession(command: string): string;
}

const POSIX: Shell = {
  token: "$MCP_TOKEN",
  nowhere: "/dev/null",
  command(url, headers, variables, body, flags) {
    const quoted = (text: string): string => `'${safe(text).replaceAll("'", "'\\''")}'`;
    const start = ["curl -sS -g", ...flags, quoted(url)].join(" ");
    const all = [...headers.map(quoted), ...variables].map((header) => `-H ${header}`);
    return [start, ...all, `--data-raw ${quoted(body)}`].join(" \\\n  ");
  },
  setSession: (command) =>
    `SESSION=$(${command} |\n  tr -d '\\r' | awk 'tolower($1) == "mcp-session-id:" { print $2 }')`,
};

/**
 * Windows PowerShell drops the quotes inside an argument, so the request is piped to curl as a
 * config file. Its pipes carry only ASCII, so other characters of the body are escaped.
 */
const POWERSHELL: Shell = {
  token: "$env:MCP_TOKEN",
  nowhere: "NUL",
  command(url, headers, variables, body, flags) {
    const line = (name: string, value: string): string =>
      `${name} = ${JSON.stringify(safe(value))}`;
    const ascii = body.replace(
      /[^\0-~]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    const config = [
      line("url", url),
      ...headers.map((header) => line("header", header)),
      line("data-raw", ascii),
    ];
    const args = [...flags, ...variables.map((header) => `-H ${header}`), "-K -"];
    return `@'\n${config.join("\n")}\n'@ | curl.exe -sS -g ${args.join(" ")}`;
  },
  setSession: (command) =>
    `$SESSION = (${command} |\n  Select-String '^mcp-session-id:').Line.Split(':', 2)[1].Trim()`,
};

const usersShell = (): Shell => (process.platform === "win32" ? POWERSHELL : POSIX);

/** A command that sends the same request, for a POSIX shell or, on Windows, for PowerShell. */
export function curlCommand({ url, head, body = "" }: WireEvent, ...flags: string[]): string {
  const shell = usersShell();
  // In double quotes, so that the shell fills in the variable.
  const fromVariables = new Map([
    ["authorization", `"Authorization: Bearer ${shell.token}"`],
    ["mcp-session-id", '"Mcp-Session-Id: $SESSION"'],
  ]);
  const given = Object.entries(head?.headers ?? {});
  const variables = given.flatMap(([name]) => fromVariables.get(name.toLowerCase()) ?? []);
  const headers = given
    .filter(([name]) => !fromVariables.has(name.toLowerCase()))
    // To curl, "Name:" removes a header, and "Name;" sends an empty one.
    .map(([name, value]) => (value === "" ? `${name};` : `${name}: ${value}`));
  return shell.command(String(url), headers, variables, body, flags);
}

/**
 * `sent` has the last request of each method. Our own session with a legacy server has ended by
 * now, so for such a server the commands first open a new one.
 */
export function curlFor(sent: Map<unknown, WireEvent>, method: string): string | undefined {
  const opening = sent.get("initialize");
  const opened = sent.get("notifications/initialized");
  // For a legacy server, the client answers server/discover from the result of initialize.
  const request = opened && method === "server/discover" ? opening : sent.get(method);
  if (!request) return undefined;
  if (!opening || !opened || !request.head?.headers["Mcp-Session-Id"]) return curlCommand(request);
  const { nowhere, setSession } = usersShell();
  const open = setSession(curlCommand(opening, `-o ${nowhere} -D -`));
  return [open, curlCommand(opened, `-o ${nowhere}`), curlCommand(request)].join("\n");
}
