import { existsSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import type { Vite } from "vitest/node";
import type { Exercise } from "../course/course.ts";
import { readText } from "../course/files.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { isInside } from "./confinement.ts";

export interface Answer {
  exercise: Exercise;
  source: string;
  /** The folder that holds any files of the learner's own that the answer imports. */
  dir?: string;
}

export function viteId(path: string): string {
  return path.replaceAll("\\", "/");
}

/**
 * Lays an answer over its stub. The workbook's own checks then run on it where they are, so a
 * workspace needs no install, and an edit to a copy of the checks changes nothing.
 */
export class Overlay {
  #answer: Answer | undefined;
  readonly #served = new Set<string>();
  readonly #isUntrusted: boolean;

  constructor(isUntrusted: boolean) {
    this.#isUntrusted = isUntrusted;
  }

  /** Returns the files whose compiled form is now out of date. */
  use(answer: Answer): string[] {
    const stale = [...this.#served];
    this.#served.clear();
    this.#answer = answer;
    return stale;
  }

  readonly plugin: Vite.Plugin = {
    name: "mcp-workbook:overlay",
    enforce: "pre",
    resolveId: (specifier, importer) => {
      if (!importer || !/^\.|\?copy=/.test(specifier)) return undefined;
      const [path = "", query] = specifier.split("?");
      const file = viteId(resolve(dirname(importer), path));
      const found = [file, file.replace(/(\.js)?$/, ".ts")].find(
        (id) => this.#read(id) !== undefined,
      );
      return found && (query ? `${found}?${query}` : found);
    },
    load: (id) => {
      const [file = "", query] = id.split("?");
      const source = this.#read(file);
      if (source === undefined) return this.#guard(file);
      // A glob is expanded by this process, where it could list any folder.
      if (this.#isUntrusted && query !== "raw" && /import\s*\.\s*meta\s*\.\s*glob/.test(source)) {
        throw new Error("import.meta.glob is not available when grading");
      }
      this.#served.add(file);
      return query === "raw" ? `export default ${JSON.stringify(source)};` : source;
    },
  };

  /** Files are read and compiled in this process, so a confined one could ask it for any of them. */
  #guard(file: string): undefined {
    if (!this.#isUntrusted || file.startsWith("\0")) return undefined;
    const own = [join(PACKAGE_ROOT, "code"), this.#answer?.exercise.dir ?? []].flat();
    if (!own.some((folder) => isInside(folder, file)))
      throw new Error(`${posix.basename(file)} cannot be imported when grading`);
  }

  #read(file: string): string | undefined {
    if (!this.#answer) return undefined;
    const { exercise, source, dir } = this.#answer;
    const home = viteId(exercise.dir);
    if (!file.startsWith(`${home}/`)) return undefined;
    const name = posix.relative(home, file);
    if (name === exercise.file) return source;
    if (!dir || !/\.(ts|js|json)$/.test(name) || name.endsWith(".test.ts")) return undefined;
    return existsSync(join(dir, name)) ? readText(join(dir, name)) : undefined;
  }
}
