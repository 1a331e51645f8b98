import { crc32 } from "node:zlib";
import type { Exercise } from "../../course/course.ts";
import { hasSolution, stubOf, versionsOf } from "../../course/regions.ts";
import { type Tokens, tokensOf } from "./tokens.ts";

/** Answers that are much alike. It is a lead for a teacher to read, and changes no grade. */
export interface Lead {
  exerciseId: string;
  /** The rows of the gradebook. There are more than two only if all are the same. */
  rows: number[];
  /** From 0 to 1. */
  likeness: number;
}

/** A print is a checksum of this many tokens in a row. */
const RUN = 6;
/** With fewer prints than this beyond the stub's, honest answers can be the same. */
const ENOUGH_PRINTS = 40;
const MUCH_ALIKE = 0.8;
/** Each print leads to this many earlier answers at most, which keeps the time linear. */
const MAX_HOLDERS = 16;

/** What one reading of an answer shows. */
export interface Reading {
  isStub: boolean;
  isSolution: boolean;
  /** Those that the stub does not have, in order. */
  prints: Uint32Array;
}

interface Group {
  prints: Uint32Array;
  rows: number[];
}

/** Compares the answers to one exercise with its solution, and with each other. */
export class Likeness {
  readonly #exercise: Exercise;
  readonly #stub: Tokens;
  readonly #stubPrints: Set<number>;
  readonly #solution: Tokens | undefined;
  readonly #groups = new Map<string, Group>();

  constructor(exercise: Exercise) {
    this.#exercise = exercise;
    this.#stub = this.#tokens(stubOf(exercise));
    this.#stubPrints = printsOf(this.#stub);
    this.#solution = hasSolution(exercise)
      ? this.#tokens(versionsOf(exercise).solution)
      : undefined;
  }

  read(source: string): Reading {
    const tokens = this.#tokens(source);
    const isStub = isSame(tokens, this.#stub);
    const prints = isStub ? new Uint32Array() : this.#ownPrints(tokens);
    return { isStub, isSolution: this.#isSolution(tokens, prints), prints };
  }

  add(row: number, { prints }: Reading): void {
    if (prints.length < ENOUGH_PRINTS) return;
    const key = `${prints.length} ${crc32(prints)} ${prints[0]}`;
    if (!this.#groups.get(key)?.rows.push(row)) this.#groups.set(key, { prints, rows: [row] });
  }

  leads(): Lead[] {
    const exerciseId = this.#exercise.id;
    const groups = [...this.#groups.values()];
    // Students finish in any order, and the result must not depend on it.
    for (const { rows } of groups) rows.sort((a, b) => a - b);
    groups.sort((a, b) => (a.rows[0] ?? 0) - (b.rows[0] ?? 0));

    const holders = new Map<number, Group[]>();
    return groups.flatMap((group) => {
      const shared = new Map<Group, number>();
      for (const print of group.prints) {
        const earlier = holders.get(print) ?? [];
        for (const other of earlier) shared.set(other, (shared.get(other) ?? 0) + 1);
        if (earlier.push(group) > MAX_HOLDERS) earlier.shift();
        holders.set(print, earlier);
      }
      const [nearest] = [...shared]
        .sort((a, b) => b[1] - a[1])
        .slice(0, MAX_HOLDERS)
        .map(([other]) => ({
          exerciseId,
          rows: [other, group].flatMap(({ rows }) => rows[0] ?? []),
          likeness: overlap(group.prints, other.prints),
        }))
        .sort((a, b) => b.likeness - a.likeness);
      return [
        ...(group.rows.length > 1 ? [{ exerciseId, rows: group.rows, likeness: 1 }] : []),
        ...(nearest && nearest.likeness >= MUCH_ALIKE ? [nearest] : []),
      ];
    });
  }

  /** A short fix is the same in anyone's hands, so it is a copy only with the solution's comments. */
  #isSolution(answer: Tokens, prints: Uint32Array): boolean {
    if (!this.#solution || !isSame(answer, this.#solution)) return false;
    const isTelling = (comment: string): boolean =>
      answer.comments.includes(comment) && !this.#stub.comments.includes(comment);
    const isLong = !this.#exercise.hunt || prints.length >= ENOUGH_PRINTS;
    return isLong || this.#solution.comments.some(isTelling);
  }

  #tokens(source: string): Tokens {
    return tokensOf(source, this.#exercise.file);
  }

  #ownPrints(tokens: Tokens): Uint32Array {
    const own = [...printsOf(tokens)].filter((print) => !this.#stubPrints.has(print));
    return Uint32Array.from(own).sort();
  }
}

function isSame({ words: a }: Tokens, { words: b }: Tokens): boolean {
  return a.length === b.length && a.every((word, index) => word === b[index]);
}

function printsOf({ shapes }: Tokens): Set<number> {
  const prints = new Set<number>();
  for (let at = 0; at + RUN <= shapes.length; at++)
    prints.add(crc32(shapes.slice(at, at + RUN).join(" ")));
  return prints;
}

/** The share of their prints that two answers have in common. */
function overlap(a: Uint32Array, b: Uint32Array): number {
  const inA = new Set(a);
  return (2 * b.filter((print) => inA.has(print)).length) / (a.length + b.length);
}
