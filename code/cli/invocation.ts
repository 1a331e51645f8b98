/** How the user runs this program, for messages that suggest a next command. */
export function invocation(...args: string[]): string {
  const { npm_lifecycle_event: script } = process.env;
  if (script === "start")
    return args.length > 0 ? `npm start -s -- ${args.join(" ")}` : "npm start";
  return [script === "npx" ? "npx mcp-workbook" : "mcp-workbook", ...args].join(" ");
}
