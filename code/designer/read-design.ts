import { type ValidationError, Validator } from "ata-validator/lite";
import { closest } from "fastest-levenshtein";
import { LineCounter, parseDocument } from "yaml";
import { isObject, type JsonObject } from "../mcp/protocol/index.ts";
import { DESIGN_SCHEMA, type Design } from "./design-schema.ts";
import { unsuitedKeys } from "./fields.ts";
import { offsetOf, type Path, treeFault } from "./yaml-tree.ts";

export interface FormFault {
  line: number;
  message: string;
  fix: string;
}

export type ReadDesign = { design: Design; lineOf(path: Path): number } | { faults: FormFault[] };

// The gate compares the items of one list with those of another.
const MAX_ITEMS = 1000;
/** What pasting from a chat or a page leaves behind, and YAML's own errors do not name. */
const PASTED = [
  { sign: /^```/m, message: "This line is a Markdown fence.", fix: "Remove both lines of ```." },
  {
    sign: /^ *(?:-|[\w-]+:)?\u00a0/m,
    message: "This line has a no-break space where YAML needs a plain one.",
    fix: "Type the line's spaces again.",
  },
];
const validator = new Validator(DESIGN_SCHEMA as JsonObject, {
  verbose: true,
  richErrors: false,
  useDefaults: false,
});

export function parseDesign(source: string): ReadDesign {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const text = source.replace(/\r\n?/g, "\n");
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    // The parser compares each key with every other one. `treeFault` does it in one pass.
    uniqueKeys: false,
  });
  const notYaml = (line: number, message: string): ReadDesign => {
    for (const { sign, ...fault } of PASTED) {
      const at = text.search(sign);
      if (at >= 0) return { faults: [{ line: lineAt(at), ...fault }] };
    }
    const fix =
      'Indent with spaces, and put text that has ": " or starts with a symbol in double quotes.';
    return { faults: [{ line, message: `This is not valid YAML: ${message}`, fix }] };
  };
  const [error] = document.errors;
  if (error) return notYaml(lineAt(error.pos[0]), error.message);
  const found = treeFault(document);
  if (found) return notYaml(lineAt(found.offset), found.message);
  let tidied: unknown;
  try {
    tidied = tidy(document.toJS(), DESIGN_SCHEMA);
  } catch (failure) {
    return notYaml(1, (failure as Error).message);
  }

  const value = tidied;
  const lineOf = (path: Path): number => lineAt(offsetOf(document, path));
  if (!isObject(value)) {
    const message = value === null ? "The file is empty." : "The file has no keys, such as name.";
    return { faults: [{ line: 1, message, fix: "Begin a design with: design new" }] };
  }
  if (Number(value.version) > 1) {
    return {
      faults: [
        {
          line: lineOf(["version"]),
          message: "This design is of a newer version.",
          fix: "Upgrade mcp-workbook.",
        },
      ],
    };
  }
  const long = Object.keys(value).find(
    (key) => Array.isArray(value[key]) && value[key].length > MAX_ITEMS,
  );
  if (long) {
    const message = `${long} has over ${MAX_ITEMS} items.`;
    return {
      faults: [{ line: lineOf([long]), message, fix: "Split the design into several servers." }],
    };
  }
  const { valid, errors } = validator.validate(value);
  const lists = { handles: [], tools: [], resources: [], prompts: [] };
  const design = { ...lists, ...(value as object) } as unknown as Design;
  const faults = valid
    ? [...unsuitedKeys(design)].slice(0, 100)
    : withBadNames(errors.slice(0, 100)).slice(0, 100).map(explain);
  if (faults.length === 0) return { design, lineOf };
  return { faults: faults.map(({ path, ...fault }) => ({ line: lineOf(path), ...fault })) };
}

/** Accepts slips whose meaning is clear: an empty value, and a keyword in the wrong case. */
function tidy(value: unknown, schema: JsonObject): unknown {
  if (typeof value === "string" && Array.isArray(schema.enum)) {
    return schema.enum.find((word) => word.toLowerCase() === value.trim().toLowerCase()) ?? value;
  }
  if (Array.isArray(value) && isObject(schema.items))
    return value.map((item) => tidy(item, schema.items as JsonObject));
  if (!isObject(value) || schema.type !== "object") return value;
  const known = (schema.properties ?? {}) as Record<string, JsonObject>;
  const entries = Object.entries(value).flatMap(([typed, item]) => {
    const same = Object.keys(known).find((name) => name.toLowerCase() === typed.toLowerCase());
    if (same && item === null) return [];
    const key = same && !Object.hasOwn(value, same) ? same : typed;
    return [[key, tidy(item, Object(same ? known[same] : schema.additionalProperties))]];
  });
  return Object.fromEntries(entries);
}

type Fault = ValidationError & { badName?: [string] };

/** A bad key is reported at its map, once for each, and is not named. */
function withBadNames(errors: ValidationError[]): Fault[] {
  const maps = new Set<string>();
  return errors.flatMap((error): Fault[] => {
    if (!error.schemaPath.includes("/propertyNames/")) return [error];
    if (maps.has(error.instancePath)) return [];
    maps.add(error.instancePath);
    const { data, params } = Object(error);
    const names = Object.keys(data).filter((name) => !new RegExp(params.pattern, "u").test(name));
    return names.map((name) => ({ ...error, data: name, badName: [name] }) as Fault);
  });
}

function explain(error: Fault) {
  const { instancePath, keyword, message } = error;
  // biome-ignore lint/suspicious/noExplicitAny: what these hold depends on the keyword
  const { params, parentSchema, data } = error as Record<string, any>;
  const path: Path = [...instancePath.split("/").slice(1), ...(error.badName ?? [])];
  const place = path.join(".") || "The design";
  const meaning = (schema?: JsonObject): string =>
    schema?.description ? ` ${schema.description}` : "";
  if (keyword === "additionalProperties") {
    const key = params.additionalProperty;
    const nearest = closest(key.slice(0, 100), Object.keys(parentSchema?.properties));
    return {
      path: [...path, key],
      message: `${place} has an unknown key, ${JSON.stringify(key)}.`,
      fix: `Remove it. Or did you mean ${nearest}?`,
    };
  }
  if (keyword === "required") {
    const key = params.missingProperty;
    return {
      path: [...path, key],
      message: `In ${place.replace("The", "the")}, ${key} is missing or empty.`,
      fix: `Fill in ${key}.${meaning(parentSchema?.properties[key])}`,
    };
  }
  if (keyword === "minItems" || keyword === "minLength") {
    return { path, message: `${place} is empty.`, fix: `Fill it in.${meaning(parentSchema)}` };
  }
  const found = typeof data === "object" ? "" : ` is ${JSON.stringify(data)?.slice(0, 80)}, and`;
  if (keyword === "enum")
    return {
      path,
      message: `${place}${found} is not a known word.`,
      fix: `Use one of: ${params.allowedValues.join(", ")}.`,
    };
  if (keyword === "const") {
    const allowed = JSON.stringify(params.allowedValue);
    return { path, message: `${place}${found} must be ${allowed}.`, fix: `Write ${allowed}.` };
  }
  const quotes = params.type === "string" ? " Put it in double quotes." : "";
  return {
    path,
    message: `${place}${found} ${keyword === "pattern" ? "has the wrong form" : message}.`,
    fix: `Correct it.${quotes}${meaning(parentSchema)}`,
  };
}
