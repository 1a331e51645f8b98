import type { Design, Field, Fields, Tool } from "./design-schema.ts";
import type { Path } from "./yaml-tree.ts";

export interface PlacedField {
  tool: Tool;
  name: string;
  field: Field;
  path: Path;
}

/** These fields, and the columns of each. */
export function* fieldsIn(tool: Tool, fields: Fields = {}, at: Path = []): Generator<PlacedField> {
  for (const [name, field] of Object.entries(fields)) {
    yield { tool, name, field, path: [...at, name] };
    yield* fieldsIn(tool, field.columns, [...at, name, "columns"]);
  }
}

const TEXT = ["string", "list"];
const BOUNDS = [
  ["minimum", "maximum", ["integer", "number"]],
  ["minLength", "maxLength", TEXT],
  ["minItems", "maxItems", ["list", "table"]],
] as const;
const SUITED_TYPES: [keyof Field, readonly string[]][] = [
  ["format", TEXT],
  ["columns", ["table", "object"]],
  ...BOUNDS.flatMap(([low, high, types]): typeof SUITED_TYPES => [
    [low, types],
    [high, types],
  ]),
];

/** A key that does not suit its field would be ignored, and the designer would never know. */
export function* unsuitedKeys({ tools }: Design) {
  const all = tools.flatMap((tool, index) => [
    ...fieldsIn(tool, tool.input, ["tools", index, "input"]),
    ...fieldsIn(tool, tool.output, ["tools", index, "output"]),
    ...(tool.asks ?? []).flatMap(({ fields }, ask) => [
      ...fieldsIn(tool, fields, ["tools", index, "asks", ask, "fields"]),
    ]),
  ]);
  for (const { name, field, path } of all) {
    for (const [key, types] of SUITED_TYPES) {
      if (field[key] === undefined || types.includes(field.type)) continue;
      const message = `${name} has the type ${field.type}, and ${key} is for ${types.join(" or ")}.`;
      yield { path: [...path, key], message, fix: `Remove ${key}, or change the type.` };
    }
    for (const [low, high] of BOUNDS) {
      const [least = Number.NEGATIVE_INFINITY, most = Number.POSITIVE_INFINITY] = [
        field[low],
        field[high],
      ];
      if ((field.type === "integer" ? Math.ceil(least) : least) <= most) continue;
      const message = `No value of ${name} lies between its ${low} and its ${high}.`;
      yield { path: [...path, high], message, fix: "Correct one of the two." };
    }
  }
}
