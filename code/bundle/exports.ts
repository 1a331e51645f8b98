// In a clone, package.json exports the TypeScript source. In a packed copy, it exports what was
// compiled from that source, and keeps the source under a condition of our own.
import { SOURCE_CONDITION } from "./cached-bundle.js";

type Source = string | Record<string, string>;
export type Exports = Record<string, Source | { [SOURCE_CONDITION]: Source }>;
export type Runtime = "node" | "web";

export function sourceExports(exports: Exports): Record<string, Source> {
  return mapValues(exports, (target) => Object(target)[SOURCE_CONDITION] ?? target);
}

/** The source file of each export, by its name with no "./". Only `code/mcp` runs without Node. */
export function entriesFor(runtime: Runtime, exports: Exports): Record<string, string> {
  const condition = runtime === "node" ? "node" : "default";
  const entries = Object.entries(sourceExports(exports)).map(([name, source]) => [
    name.slice(2),
    typeof source === "string" ? source : source[condition],
  ]);
  return Object.fromEntries(
    entries.filter(([, file]) => runtime === "node" || file?.startsWith("./code/mcp/")),
  );
}

export function compiledExports(exports: Exports): Exports {
  return mapValues(sourceExports(exports), (source, name) => {
    const [node, web] = (["node", "web"] as const).map((runtime) => {
      const file = entriesFor(runtime, exports)[name.slice(2)];
      const types = file?.replace(/^\.\/code\/(.*)\.ts$/, "./dist/types/$1.d.ts");
      return file && { types, default: `./dist/${runtime}/${name.slice(2)}.js` };
    });
    // A compiler that is set up for a bundler has no "node" condition, and should see every name.
    const targets = web ? { browser: web, node, types: Object(node).types, default: web } : node;
    return { [SOURCE_CONDITION]: source, ...targets };
  });
}

function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, change(value, key)]),
  );
}
