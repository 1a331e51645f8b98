import type { JsonObject } from "./messages.ts";

export interface Icon {
  src: string;
  mimeType?: string;
  sizes?: string[];
  theme?: "light" | "dark";
}

export interface Described {
  name: string;
  title?: string;
  description?: string;
  icons?: Icon[];
  _meta?: JsonObject;
}

export interface Implementation extends Omit<Described, "_meta"> {
  version: string;
  websiteUrl?: string;
}

export interface ClientCapabilities {
  elicitation?: { form?: JsonObject; url?: JsonObject };
  /** Deprecated in 2026-07-28. */
  sampling?: { context?: JsonObject; tools?: JsonObject };
  /** Deprecated in 2026-07-28. */
  roots?: JsonObject;
  extensions?: Record<string, JsonObject>;
  experimental?: Record<string, JsonObject>;
}

export interface ServerCapabilities {
  tools?: { listChanged?: boolean };
  prompts?: { listChanged?: boolean };
  resources?: { listChanged?: boolean; subscribe?: boolean };
  completions?: JsonObject;
  /** Deprecated in 2026-07-28. */
  logging?: JsonObject;
  extensions?: Record<string, JsonObject>;
  experimental?: Record<string, JsonObject>;
}

export interface CacheHints {
  ttlMs: number;
  cacheScope: "public" | "private";
}

export interface Result extends JsonObject {
  /** Absent only in results from older servers, where it means "complete" (RES-2). */
  resultType?: string;
  _meta?: JsonObject;
}

export interface DiscoverResult extends Result, CacheHints {
  supportedVersions: string[];
  capabilities: ServerCapabilities;
  instructions?: string;
}

export interface SubscriptionFilter {
  toolsListChanged?: boolean;
  promptsListChanged?: boolean;
  resourcesListChanged?: boolean;
  resourceSubscriptions?: string[];
}

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

export const LOG_LEVELS = [
  "debug",
  "info",
  "notice",
  "warning",
  "error",
  "critical",
  "alert",
  "emergency",
] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];
