export function resolve(specifier, context, nextResolve) {
  const isServer = specifier === "mcp-workbook/server";
  return nextResolve(isServer ? "mcp-workbook/hand-over" : specifier, context);
}
