import type { FromSchema, JSONSchema } from "json-schema-to-ts";

export type Schema = Exclude<JSONSchema, boolean> & { readonly [keyword: string]: unknown };
export type ObjectSchema = Schema & { readonly type: "object" };

/** The TypeScript type of the values that a schema accepts. Defaults are not filled in. */
export type ValueOf<S extends Schema> = FromSchema<S, { keepDefaultedPropertiesOptional: true }>;

export type Awaitable<T> = T | Promise<T>;

export type DeepReadonly<T> = unknown extends T
  ? T
  : { readonly [K in keyof T]: DeepReadonly<T[K]> };
