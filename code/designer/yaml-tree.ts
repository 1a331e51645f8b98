import {
  type Document,
  isMap,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  visit,
  type YAMLMap,
} from "yaml";

/** The keys and indexes that lead to one value of a design. */
export type Path = (string | number)[];

// The parser searches the whole file for each alias.
const MAX_ALIASES = 500;

/** A repeated key, or too many aliases. */
export function treeFault(document: Document): { offset?: number; message: string } | undefined {
  let fault: ReturnType<typeof treeFault>;
  let aliases = 0;
  visit(document, {
    Map(_key, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        if (seen.has(key.value))
          fault ??= { offset: key.range?.[0], message: "Map keys must be unique" };
        seen.add(key.value);
      }
    },
    Alias(_key, { range }) {
      aliases += 1;
      if (aliases > MAX_ALIASES)
        fault ??= { offset: range?.[0], message: `It has over ${MAX_ALIASES} aliases` };
    },
  });
  return fault;
}

/** Where the deepest part of the path that exists begins. */
export function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) ? pairsOf(node).get(String(step).toLowerCase()) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    offset = ((pair?.key ?? node) as Node | undefined)?.range?.[0] ?? offset;
  }
  return offset;
}

const indexes = new WeakMap<YAMLMap, Map<string, Pair>>();

/** By their keys in lower case. It is made once, because a map can have a finding for every key. */
function pairsOf(map: YAMLMap): Map<string, Pair> {
  const index =
    indexes.get(map) ??
    new Map(
      map.items
        .toReversed()
        .map((pair) => [String(isScalar(pair.key) && pair.key.value).toLowerCase(), pair]),
    );
  indexes.set(map, index);
  return index;
}
