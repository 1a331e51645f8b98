import { SOURCE_CONDITION } from "../../bundle/cached-bundle.js";

/** A learner's server and the layers around it have to share one copy of the library. */
export function resolve(specifier, context, nextResolve) {
  if (!specifier.startsWith("mcp-workbook/")) return nextResolve(specifier, context);
  const target = specifier === "mcp-workbook/server" ? "./hand-over.ts" : specifier;
  const conditions = [...context.conditions, SOURCE_CONDITION];
  return nextResolve(target, { ...context, conditions, parentURL: import.meta.url });
}
