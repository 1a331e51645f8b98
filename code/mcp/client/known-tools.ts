import { createContext, Script } from "node:vm";
import { quoted } from "../protocol/errors.ts";
import type { Tool } from "../protocol/features.ts";
import type { JsonObject } from "../protocol/messages.ts";
import { findParamHeaders, mirrorParams, type ParamHeader } from "../protocol/param-headers.ts";
import { compileSchema, type Validator } from "../protocol/schema.ts";
import type { Result } from "../protocol/types.ts";
import { ClientError } from "./errors.ts";

interface KnownTool {
  paramHeaders: ParamHeader[];
  outputSchema: JsonObject | undefined;
  validate?: Validator;
}

const VALIDATION_BUDGET_MS = 1000;
const CAN_BE_SLOW = /"(pattern|patternProperties|\$ref|\$dynamicRef|uniqueItems)"/;

/** What the last `tools/list` said about calling each tool and checking its results. */
export class KnownTools {
  #tools = new Map<unknown, KnownTool>();

  /** Returns the usable tools. On HTTP, one with a bad `x-mcp-header` is left out (XH-3). */
  learn(tools: Tool[], overHttp: boolean, warn: (warning: string) => void): Tool[] {
    this.#tools = new Map();
    return tools.filter(({ name, inputSchema, outputSchema }) => {
      try {
        const paramHeaders = overHttp ? findParamHeaders(inputSchema) : [];
        this.#tools.set(name, { paramHeaders, outputSchema });
        return true;
      } catch (error) {
        warn(`Leaving out the tool ${quoted(String(name))}: ${(error as Error).message}`);
        return false;
      }
    });
  }

  headersFor({ name, arguments: args = {} }: JsonObject): Record<string, string> {
    return mirrorParams(this.#tools.get(name)?.paramHeaders ?? [], args as JsonObject);
  }

  checkOutput(name: unknown, result: Result): void {
    const tool = this.#tools.get(name);
    if (!tool?.outputSchema || result.isError) return;
    let fault: string | undefined;
    try {
      tool.validate ??= boundedValidator(tool.outputSchema);
      const value = result.structuredContent;
      fault = value === undefined ? "no structuredContent came" : tool.validate(value);
    } catch (error) {
      fault = `the schema cannot be used: ${(error as Error).message}`;
    }
    if (fault === undefined) return;
    const message = `The tool ${quoted(String(name))} ran, but its result fails its outputSchema`;
    throw new ClientError("invalid", `${message}: ${fault}`);
  }
}

/** The schema is the server's, and a pattern or a $ref can take years to evaluate (TOOL-5). */
export function boundedValidator(schema: JsonObject): Validator {
  const validate = compileSchema(schema, "structuredContent");
  if (!CAN_BE_SLOW.test(JSON.stringify(schema))) return validate;
  const script = new Script("validate(value)");
  const context = createContext({ validate });
  return (value) => {
    context.value = value;
    return script.runInContext(context, { timeout: VALIDATION_BUDGET_MS });
  };
}
