import type { JsonObject } from "../mcp/protocol/index.ts";
import type { Design, Field, Fields, Prompt, Resource, Tool } from "./design-schema.ts";

// What a design's items look like to the library. The scaffold and the preview both use these.

function fieldSchema({ type, description, enum: allowed, header }: Field): JsonObject {
  const strings = { type: "string", enum: allowed };
  const shapes = {
    string: strings,
    list: { type: "array", items: strings },
    table: { type: "array", items: { type: "object" } },
  };
  const shape = type in shapes ? shapes[type as keyof typeof shapes] : { type };
  return { ...shape, description, "x-mcp-header": header };
}

export function objectSchema(fields: Fields = {}, closed = true) {
  const entries = Object.entries(fields);
  return {
    type: "object",
    properties: Object.fromEntries(entries.map(([name, field]) => [name, fieldSchema(field)])),
    required: entries.filter(([, { optional }]) => !optional).map(([name]) => name),
    ...(closed && { additionalProperties: false }),
  } as const;
}

export function toolOptions(
  { description, effect, input = {}, output = {} }: Tool,
  { handles }: Design,
) {
  // The model should know how long a thing lasts when it decides to make one (TOOL-15).
  const lifetimes = handles
    .filter(
      ({ name }) => Object.hasOwn(output, name) && !Object.hasOwn(input, name) && effect !== "read",
    )
    .map(
      ({ name, expiresAfter }) =>
        `The ${name} ${expiresAfter === "deletion" ? "lasts until it is deleted" : `expires after ${expiresAfter}`}.`,
    );
  return {
    description: [description.trim(), ...lifetimes].join(" "),
    inputSchema: objectSchema(input),
    ...(Object.keys(output).length > 0 && { outputSchema: objectSchema(output) }),
    annotations:
      effect === "read"
        ? { readOnlyHint: true }
        : { readOnlyHint: false, destructiveHint: effect !== "add" },
  };
}

export function resourceOptions({ name, description, mimeType, cache }: Resource) {
  return { name, description, mimeType, cache: { ttlMs: cache.ttlMs, cacheScope: cache.scope } };
}

export function promptOptions({ description, arguments: given = {} }: Prompt) {
  const list = Object.entries(given).map(([name, { description, optional }]) => ({
    name,
    description,
    required: !optional,
  }));
  return { description, arguments: list };
}

export function serverOptions({ discover, description, lists }: Design) {
  return {
    instructions: discover.instructions ?? description,
    listTtlMs: lists.cache.ttlMs,
    listScope: lists.cache.scope,
  };
}

export const CONFIRM_SCHEMA = {
  type: "object",
  properties: { confirm: { type: "boolean", title: "Yes, go ahead" } },
  required: ["confirm"],
} as const;

export function sampleArguments({ input = {} }: Tool): JsonObject {
  const samples = {
    string: "example",
    integer: 1,
    number: 1.5,
    boolean: true,
    list: [],
    object: {},
    table: [],
  };
  const required = Object.entries(input).filter(([, { optional }]) => !optional);
  return Object.fromEntries(
    required.map(([name, field]) => [
      name,
      (field.type === "string" && field.enum?.[0]) || samples[field.type],
    ]),
  );
}

export function notWritten(name: string): string {
  return `${name} is not written yet.`;
}
