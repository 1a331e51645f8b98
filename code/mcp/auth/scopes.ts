import { targetOf } from "../protocol/headers.ts";
import { isObject } from "../protocol/messages.ts";
import { templateMatcher } from "../protocol/uri-template.ts";
import { isWatchList } from "../server/subscriptions.ts";
import type { ScopePolicy } from "./resource-server.ts";

export interface ScopeTable extends Omit<ScopePolicy, "required"> {
  tools: Record<string, readonly string[]>;
  /** By URI or URI template. A resource that is not listed needs no scope. */
  resources?: Record<string, readonly string[]>;
  /** For other methods, such as those of an extension. */
  methods?: Record<string, readonly string[]>;
}

/** A policy from a table. A tool that is not listed needs every scope in the table, to be safe. */
export function scopesByName({
  tools,
  resources = {},
  methods = {},
  ...rest
}: ScopeTable): ScopePolicy {
  const everything = [...new Set([...Object.values(tools), ...Object.values(resources)].flat())];
  // The server's own matcher, so that the two cannot disagree about what a URI names.
  const guarded = Object.entries(resources).map(([template, scopes]) => ({
    template,
    scopes,
    match: templateMatcher(template),
  }));

  function toRead(uri: string): readonly string[] {
    return guarded.flatMap(({ template, match, scopes }) =>
      uri === template || match(uri) ? scopes : [],
    );
  }

  return {
    ...rest,
    required(request) {
      const { method, params = {} } = request;
      const target = targetOf(request) ?? "";
      if (method === "tools/call")
        return Object.hasOwn(tools, target) ? (tools[target] ?? []) : everything;
      if (Object.hasOwn(methods, method)) return methods[method] ?? [];
      if (method === "resources/read") return toRead(target);
      // Watching a resource, or completing its variables, reveals something of it too.
      const watched = isObject(params.notifications)
        ? params.notifications.resourceSubscriptions
        : undefined;
      const completed = isObject(params.ref) ? params.ref.uri : undefined;
      const uris = [watched ?? [], completed ?? []].flat();
      return isWatchList(uris) ? [...new Set(uris.flatMap(toRead))] : everything;
    },
  };
}
