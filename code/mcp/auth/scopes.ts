import { UriTemplateMatcher } from "uri-template-matcher";
import { targetOf } from "../protocol/headers.ts";
import { isObject } from "../protocol/messages.ts";
import type { ScopePolicy } from "./resource-server.ts";

export interface ScopeTable extends Omit<ScopePolicy, "required"> {
  tools: Record<string, readonly string[]>;
  /** By URI or URI template. A resource that is not listed needs no scope. */
  resources?: Record<string, readonly string[]>;
}

/** A policy from a table. A tool that is not listed needs every scope in it: the most, not the least. */
export function scopesByName({ tools, resources = {}, ...rest }: ScopeTable): ScopePolicy {
  const everything = [...new Set([...Object.values(tools), ...Object.values(resources)].flat())];
  const guarded = Object.entries(resources).map(([template, scopes]) => {
    const matcher = new UriTemplateMatcher();
    matcher.add(template);
    return { template, matcher, scopes };
  });

  function toRead(uri: unknown): readonly string[] {
    try {
      if (typeof uri !== "string" || uri.length > 8192) return everything;
      return guarded.flatMap(({ template, matcher, scopes }) =>
        uri === template || matcher.match(uri) ? scopes : [],
      );
    } catch {
      return everything;
    }
  }

  return {
    ...rest,
    required(request) {
      const { method, params = {} } = request;
      const target = targetOf(request) ?? "";
      if (method === "tools/call")
        return Object.hasOwn(tools, target) ? (tools[target] ?? []) : everything;
      if (method === "resources/read") return toRead(target);
      // Watching a resource, or completing its variables, reveals something of it too.
      const watched = isObject(params.notifications)
        ? params.notifications.resourceSubscriptions
        : undefined;
      const completed = isObject(params.ref) ? params.ref.uri : undefined;
      const uris = [watched ?? [], completed ?? []].flat();
      return uris.length > 1000 ? everything : [...new Set(uris.flatMap(toRead))];
    },
  };
}
