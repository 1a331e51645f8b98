import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cachedBundle } from "../../bundle/cached-bundle.js";

export const SDK_ENTRY = "code/checker/sdk/packages.cjs";
export const SDK_OPTIONS = {
  entryPoints: [SDK_ENTRY],
  format: "cjs" as const,
  // This build of the SDK needs nothing of Node.
  platform: "browser" as const,
  // Their ES modules make a smaller bundle than their CommonJS ones.
  conditions: ["import"],
  minify: true,
  // Errors and logs name the SDK's classes.
  keepNames: true,
  legalComments: "none" as const,
};

let source: Promise<string> | undefined;

/** The official SDK and zod as one script, which sets `module.exports`. */
export function sdkSource(): Promise<string> {
  source ??= cachedBundle("sdk", SDK_OPTIONS).then((folder) =>
    readFileSync(join(folder, "packages.js"), "utf8"),
  );
  return source;
}
