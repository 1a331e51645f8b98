import type { JsonObject } from "./messages.ts";
import type { CacheHints, Described, Result } from "./types.ts";

export type Role = "user" | "assistant";

export interface Annotations {
  audience?: Role[];
  priority?: number;
  lastModified?: string;
}

export interface Resource extends Described {
  uri: string;
  mimeType?: string;
  size?: number;
  annotations?: Annotations;
}

export interface ResourceTemplate extends Described {
  uriTemplate: string;
  mimeType?: string;
  annotations?: Annotations;
}

export type ResourceContents = { uri: string; mimeType?: string; _meta?: JsonObject } & (
  | { text: string; blob?: undefined }
  | { blob: string; text?: undefined }
);

export interface ReadResourceResult extends Result, CacheHints {
  contents: ResourceContents[];
}

export type ContentBlock = { annotations?: Annotations; _meta?: JsonObject } & (
  | { type: "text"; text: string }
  | { type: "image" | "audio"; data: string; mimeType: string }
  | ({ type: "resource_link" } & Resource)
  | { type: "resource"; resource: ResourceContents }
);

/** Hints only: a client must not trust them unless it trusts the server (TOOL-12). */
export interface ToolAnnotations {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

export interface Tool extends Described {
  inputSchema: JsonObject;
  outputSchema?: JsonObject;
  annotations?: ToolAnnotations;
}

export interface ToolResult<Structured = unknown> {
  content: ContentBlock[];
  structuredContent?: Structured;
  isError?: boolean;
  _meta?: JsonObject;
}

export interface PromptArgument {
  name: string;
  title?: string;
  description?: string;
  required?: boolean;
}

export interface Prompt extends Described {
  arguments?: readonly PromptArgument[];
}

export interface PromptResult {
  description?: string;
  messages: { role: Role; content: ContentBlock }[];
}

export type CompletionRef =
  { type: "ref/prompt"; name: string } | { type: "ref/resource"; uri: string };

export interface Completion {
  values: string[];
  total?: number;
  hasMore?: boolean;
}

/** The four paged lists, and the field of the result that holds each one's items. */
export const LIST_FIELDS = {
  "tools/list": "tools",
  "prompts/list": "prompts",
  "resources/list": "resources",
  "resources/templates/list": "resourceTemplates",
} as const;

export type ListMethod = keyof typeof LIST_FIELDS;

export function isListMethod(method: string): method is ListMethod {
  return Object.hasOwn(LIST_FIELDS, method);
}
