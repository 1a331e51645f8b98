import { createRequire } from "node:module";
import type { Ajv, ErrorObject } from "ajv";
import type { JsonObject } from "./messages.ts";

/** Returns what is wrong with the value, or undefined if it fits. */
export type Validator = (value: unknown) => string | undefined;

const DEFAULT_DIALECT = "https://json-schema.org/draft/2020-12/schema";
const AJV_BY_DIALECT = new Map([
  [DEFAULT_DIALECT, "ajv/dist/2020.js"],
  ["http://json-schema.org/draft-07/schema", "ajv"],
]);

// Loading ajv takes longer than the rest of a server's start, so it waits for its first use.
const load = createRequire(import.meta.url);

export function checkDialect(schema: JsonObject): string {
  const dialect = String(schema.$schema ?? DEFAULT_DIALECT).replace(/#$/, "");
  const module = AJV_BY_DIALECT.get(dialect);
  if (module) return module;
  throw new Error(`The JSON Schema dialect ${dialect} is not supported; use 2020-12 or draft-07`);
}

/** Throws on an invalid schema. A `$ref` to the network is never fetched (TOOL-5). */
export function compileSchema(schema: JsonObject, label: string): Validator {
  const Compiler: typeof Ajv = load(checkDialect(schema));
  // An instance for each schema, so that two schemas with one $id cannot collide.
  const validate = new Compiler({
    strict: false,
    meta: false,
    validateSchema: false,
    validateFormats: false,
    ownProperties: true,
    logger: false,
  }).compile({ ...schema, $async: false });
  return (value) => {
    if (validate(value)) return undefined;
    return (validate.errors ?? []).map((error) => describe(error, label)).join("; ");
  };
}

const schemaCheckers = new Map<string, Ajv>();

/** What is wrong with a schema itself, judged by its dialect's meta-schema. */
export function schemaFault(schema: JsonObject): string | undefined {
  const module = checkDialect(schema);
  const checker: Ajv =
    schemaCheckers.get(module) ?? new (load(module))({ strict: false, logger: false });
  schemaCheckers.set(module, checker);
  const { $schema, ...rest } = schema;
  return checker.validateSchema(rest)
    ? undefined
    : checker.errorsText(checker.errors?.slice(0, 1), { dataVar: "schema" });
}

function describe({ instancePath, message, params }: ErrorObject, label: string): string {
  const detail = params.additionalProperty ?? params.unevaluatedProperty ?? params.allowedValues;
  const suffix = detail === undefined ? "" : `: ${JSON.stringify(detail)}`;
  return `${label}${instancePath} ${message}${suffix}`;
}
