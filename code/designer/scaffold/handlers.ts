import { CONFIRM_SCHEMA, notWritten, objectSchema } from "../definitions.ts";
import type { Ask, Design, Prompt, Resource, Tool } from "../design-schema.ts";
import { identifier, literal } from "./literal.ts";

export function toolHandler(tool: Tool, { handles }: Design): string {
  const { name, confirm, asks = [], input = {} } = tool;
  const owned = handles.filter(
    (handle) => Object.hasOwn(input, handle.name) && handle.owner !== "bearer",
  );
  const issued = handles.filter(
    (handle) =>
      tool.effect !== "read" &&
      Object.hasOwn(tool.output ?? {}, handle.name) &&
      !Object.hasOwn(input, handle.name),
  );
  const usesForms = confirm || asks.some(({ mode }) => mode === "form");
  const imports = [usesForms && "form", "type HandlerOf", "toolError"].filter(Boolean);
  const constants = [
    ...(confirm ? [`const CONFIRM = form(${literal(confirm)}, ${literal(CONFIRM_SCHEMA)});`] : []),
    ...asks.map(question),
  ];
  const body = [
    ...owned.map(
      (handle) =>
        `// TODO: look up ${handle.name} for context.caller. Answer alike if it is unknown, expired or not theirs.`,
    ),
    ...(confirm
      ? [
          'const answer = context.answerTo("confirm", CONFIRM);',
          "if (!answer) return context.ask({ confirm: CONFIRM });",
          'if (!answer.content?.confirm) return toolError("The user did not confirm, so nothing was done.");',
          "// TODO: the effect goes below. Everything above runs again in each round.",
        ]
      : ["// TODO: do the work."]),
    ...issued.map(
      ({ name }) =>
        `// TODO: make ${name} with randomUUID(), and store its owner and expiry with its state.`,
    ),
    ...(asks.length > 0
      ? ["// TODO: put the questions above with context.ask, all in one round."]
      : []),
    `return toolError(${literal(notWritten(name))});`,
  ];
  return `import { ${imports.join(", ")} } from "mcp-workbook/server";
import type { TOOLS } from "../definitions.ts";
${constants.map((constant) => `\n${constant}\n`).join("")}
export const ${identifier(name, "tool")}: HandlerOf<(typeof TOOLS)[${literal(name)}]> = async (_args, ${confirm ? "context" : "_context"}) => {
  ${body.join("\n  ")}
};
`;
}

function question({ mode, message, fields }: Ask, index: number): string {
  const name = `QUESTION_${index + 1}`;
  if (mode === "form")
    return `export const ${name} = form(${literal(message)}, ${literal(objectSchema(fields, false))});`;
  return `export const ${name} = (url: string) =>
  ({ method: "elicitation/create", params: { mode: "url", message: ${literal(message)}, url } }) as const;`;
}

function unwritten(imports: string, declaration: string, advice: string, name: string): string {
  return `import { ErrorCode, McpError } from "mcp-workbook/protocol";
${imports}

export const ${declaration} => {
  // TODO: ${advice}
  throw new McpError(ErrorCode.InternalError, ${literal(notWritten(name))});
};
`;
}

export function resourceHandler({ name, uri }: Resource): string {
  const [imports, type, parameters] = uri.includes("{")
    ? [
        "TemplateReader, VariablesOf",
        `TemplateReader<VariablesOf<${literal(uri)}>>`,
        "_variables, _context",
      ]
    : ["ResourceReader", "ResourceReader", "_context"];
  return unwritten(
    `import type { ${imports} } from "mcp-workbook/server";`,
    `${identifier(name, "resource")}: ${type} = async (${parameters})`,
    "return text or bytes, or undefined if there is no such resource for this caller.",
    name,
  );
}

export function promptHandler({ name }: Prompt): string {
  return unwritten(
    'import type { ArgumentValues, PromptHandler } from "mcp-workbook/server";\nimport type { PROMPTS } from "../definitions.ts";',
    `${identifier(name, "prompt")}: PromptHandler<ArgumentValues<(typeof PROMPTS)[${literal(name)}]["arguments"]>> = async (_values)`,
    "return the messages, for example with userMessage().",
    name,
  );
}
