import { createRequire } from "node:module";

export const MAX_URI_LENGTH = 8192;

// Loaded on first use, because many servers have no template.
const load = createRequire(import.meta.url);

/** Gives a function that finds the variables of an RFC 6570 template in a URI, if it matches. */
export function templateMatcher(uriTemplate: string): (uri: string) => object | undefined {
  const { UriTemplateMatcher }: typeof import("uri-template-matcher") =
    load("uri-template-matcher");
  const matcher = new UriTemplateMatcher();
  matcher.add(uriTemplate);
  return (uri) => {
    try {
      return uri.length > MAX_URI_LENGTH ? undefined : matcher.match(uri)?.params;
    } catch {
      // Bad percent-encoding matches nothing.
      return undefined;
    }
  };
}
