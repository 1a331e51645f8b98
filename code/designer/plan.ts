// Turns a design into a plan, from which the preview, the scaffold and the project are all made.
import { variablesOf } from "./criteria/criterion.ts";
import type { Design, Handle, Prompt, Resource, Tool } from "./design-schema.ts";
import { formSchema, objectSchema, sampleOf } from "./schemas.ts";

export type Plan = ReturnType<typeof planOf>;
export type ToolPlan = Plan["tools"][number];
export type ResourcePlan = Plan["resources"][number];
export type PromptPlan = Plan["prompts"][number];

export const CONFIRM_SCHEMA = {
  type: "object",
  properties: { confirm: { type: "boolean", title: "Yes, go ahead" } },
  required: ["confirm"],
} as const;

const UNIT_MS = { minute: 60_000, hour: 3_600_000, day: 86_400_000, year: 365.25 * 86_400_000 };

export function planOf(design: Design) {
  const { name, description, discover, lists, handles, authorization } = design;
  const tools = design.tools.map((tool) => planTool(tool, handles));
  const resources = design.resources.map((resource) => planResource(resource, handles));
  const prompts = design.prompts.map(planPrompt);
  const scopesOf = (items: { scopes: string[] }[]) => [
    ...new Set(items.flatMap(({ scopes }) => scopes)),
  ];
  return {
    info: { name, version: "0.1.0" },
    description,
    options: {
      instructions: discover.instructions ?? description,
      listTtlMs: lists.cache.ttlMs,
      listScope: lists.cache.scope,
    },
    capabilities: [...new Set(discover.capabilities)].sort(),
    /** Whether a caller sees only what its scopes allow. */
    hidesByScope: lists.variesBy === "credentials",
    allowedOrigins: design.http?.allowedOrigins ?? [],
    token: authorization.callerFrom === "token" ? authorization : undefined,
    allScopes: scopesOf([...tools, ...resources]),
    /** What a client asks for when it first signs in. */
    basicScopes: scopesOf(tools.filter(({ options }) => options.annotations.readOnlyHint)),
    handles: handles.map((handle) => ({ ...handle, lifetimeMs: lifetimeOf(handle) })),
    tools,
    resources,
    prompts,
    items: [...tools, ...resources, ...prompts],
  };
}

/** Undefined for a handle that lasts until it is deleted. */
export function lifetimeOf({ expiresAfter = "" }: Handle): number | undefined {
  const [, count, unit] = /^(\d+) ?(minute|hour|day|year)/.exec(expiresAfter) ?? [];
  return unit ? Math.min(Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS], 1e15) : undefined;
}

export function issuedBy({ effect, input = {}, output = {} }: Tool, handles: Handle[]): Handle[] {
  const isNew = ({ name }: Handle): boolean =>
    Object.hasOwn(output, name) && (!Object.hasOwn(input, name) || input[name]?.optional === true);
  return effect === "read" ? [] : handles.filter(isNew);
}

function named<const Kind extends string>(kind: Kind, name: string) {
  return {
    kind,
    name,
    file: `handlers/${name}.${kind}.ts`,
    // "book_room" gives "bookRoomTool". The suffix keeps it from being a reserved word.
    identifier: `${name}_${kind}`.replace(/[_-]+(.)/g, (_all, letter: string) =>
      letter.toUpperCase(),
    ),
    notWritten: `${name} is not written yet.`,
  };
}

function planTool(tool: Tool, handles: Handle[]) {
  const { description, effect, input = {}, output = {}, exposure } = tool;
  const issues = issuedBy(tool, handles);
  // The model should know how long a thing lasts when it decides to make one (TOOL-15).
  const lifetimes = issues.map(({ name, expiresAfter }) =>
    expiresAfter === "deletion"
      ? `The ${name} lasts until it is deleted.`
      : `The ${name} expires after ${expiresAfter}.`,
  );
  const columns = Object.values(output).flatMap((field) => Object.keys(field.columns ?? {}));
  return {
    ...named("tool", tool.name),
    effect,
    scopes: tool.scopes ?? [],
    confirm: tool.confirm,
    questions: (tool.asks ?? []).map(({ mode, message, fields }) => ({
      mode,
      message,
      schema: formSchema(fields),
    })),
    takes: handles.filter(({ name }) => Object.hasOwn(input, name)),
    issues,
    lists: handles.filter(({ name }) => effect === "read" && columns.includes(name)),
    sample: sampleOf(input),
    options: {
      description: [description.trim(), ...lifetimes].join(" "),
      inputSchema: objectSchema(input),
      ...(Object.keys(output).length > 0 && { outputSchema: objectSchema(output) }),
      annotations: {
        readOnlyHint: effect === "read",
        destructiveHint: effect === "read" ? undefined : effect !== "add",
        openWorldHint: exposure?.some((kind) => kind !== "private-data"),
      },
    },
  };
}

function planResource(
  { name, uri, description, mimeType, cache, scopes = [] }: Resource,
  handles: Handle[],
) {
  const variables = variablesOf(uri);
  return {
    ...named("resource", name),
    uri,
    variables,
    scopes,
    takes: handles.filter((handle) => variables.includes(handle.name)),
    options: {
      name,
      description,
      mimeType,
      cache: { ttlMs: cache.ttlMs, cacheScope: cache.scope },
    },
  };
}

function planPrompt({ name, description, arguments: given = {} }: Prompt) {
  const list = Object.entries(given).map(([argument, { description, optional }]) => ({
    name: argument,
    description,
    required: !optional,
  }));
  return { ...named("prompt", name), scopes: [], options: { description, arguments: list } };
}
