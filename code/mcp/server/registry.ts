import { quoted } from "../protocol/errors.ts";
import type { Caller } from "./endpoint.ts";

export interface Visibility {
  /** Hides the item from other callers: it is neither listed for them nor usable by them. */
  visibleTo?: (caller: Caller | undefined) => boolean;
}

export interface Entry extends Visibility {
  key: string;
  /** What a list shows. */
  definition: object;
}

/** The tools, prompts, resources or templates of a server. */
export class Registry<Item extends Entry> {
  readonly #items = new Map<string, Item>();
  #sorted: Item[] | undefined;
  /** True once the list differs by caller, which makes it private (CACHE-7). */
  filtered = false;

  add(item: Item): void {
    if (this.#items.has(item.key)) throw new Error(`${quoted(item.key)} is already registered`);
    this.#items.set(item.key, item);
    this.#sorted = undefined;
    if (item.visibleTo) this.filtered = true;
  }

  find(key: string, caller: Caller | undefined): Item | undefined {
    const item = this.#items.get(key);
    return item && isVisible(item, caller) ? item : undefined;
  }

  /** In code-unit order, which unlike localeCompare is the same on every machine (TOOL-2). */
  list(caller: Caller | undefined): Item[] {
    this.#sorted ??= [...this.#items.values()].sort((a, b) => (a.key < b.key ? -1 : 1));
    return this.filtered ? this.#sorted.filter((item) => isVisible(item, caller)) : this.#sorted;
  }
}

function isVisible(item: Visibility, caller: Caller | undefined): boolean {
  return item.visibleTo === undefined || item.visibleTo(caller);
}
