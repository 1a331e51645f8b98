import { basename, parse } from "node:path";
import type { Answer } from "../../checker/checker.ts";
import { encodingFault } from "../../checker/encoding.ts";
import { helpersOf } from "../../checker/helper-files.ts";
import { RUN_LIMITS } from "../../checker/limits.ts";
import type { Exercise } from "../../course/course.ts";
import {
  type Facts,
  PROGRESS_FILE,
  PROGRESS_FOLDER,
  parseFact,
  progressFileName,
} from "../../course/facts.ts";
import { decodeText } from "../../course/files.ts";
import { digest, MANIFEST_FILE, type Manifest, parseManifest } from "../../course/manifest.ts";
import type { LazyFile } from "./archive.ts";
import type { Node } from "./explorer.ts";

const EXERCISE_FILES = /^(readme\.md|hints\.md|exercise\.json|check\.test\.ts|launch\.ts)$/;

/** The files of one workspace, by their path in it, in lower case and without lesson numbers. */
export class HandIn {
  /** The file or the folder that it came from. */
  readonly source: string;
  /** Of every folder in exercises/, whether the course has it or not. */
  readonly exerciseIds = new Set<string>();
  readonly #files = new Map<string, LazyFile[]>();
  #manifest: Promise<Manifest | undefined> | undefined;

  constructor(source: string) {
    this.source = source;
  }

  /** The files beside an answer may be its helpers. */
  static ofLooseFile({ id, file }: Exercise, answer: Node, beside: Node[]): HandIn {
    const handIn = new HandIn(answer.path);
    for (const node of beside) {
      const name = node === answer ? file : node.name;
      if (node.file && (node === answer || name.toLowerCase() !== file))
        handIn.add(["exercises", id, name], node.file);
    }
    return handIn;
  }

  add(path: string[], file: LazyFile): void {
    const key = path
      .join("/")
      .toLowerCase()
      .replace(/^exercises\/\d+-/, "exercises/");
    const id = /^exercises\/([^/]+)\//.exec(key)?.[1];
    if (id) this.exerciseIds.add(id);
    if (!this.#files.get(key)?.push(file)) this.#files.set(key, [file]);
  }

  hasAnswer(exercise: Exercise): boolean {
    return this.#files.has(answerKey(exercise));
  }

  /** Throws, with the reason, if the answer is there and cannot be used. */
  async answer(exercise: Exercise): Promise<Answer | undefined> {
    const source = await this.#read(answerKey(exercise));
    if (source === undefined) return this.#refuseRenamed(exercise);
    const read = (file: string) => this.#read(answerKey({ id: exercise.id, file }));
    return { exercise, source, helpers: await helpersOf(exercise.file, source, read) };
  }

  /** Self-reported: the student can write anything here, so a bad file just counts as absent. */
  async fact<Kind extends keyof Facts>(kind: Kind, id: string): Promise<Facts[Kind] | undefined> {
    const key = `${PROGRESS_FOLDER}/${progressFileName(kind, id)}`.toLowerCase();
    return this.#read(key)
      .then((text) => (text === undefined ? undefined : parseFact(kind, text)))
      .catch(() => undefined);
  }

  /** The text of each progress file, by its name. */
  async progressFiles(): Promise<Map<string, string>> {
    const files = new Map<string, string>();
    for (const [key, [file]] of this.#files) {
      const name = file?.path.at(-1) ?? "";
      if (key.startsWith(`${PROGRESS_FOLDER}/`) && PROGRESS_FILE.test(name))
        files.set(name, (await this.#read(key)) ?? "");
    }
    return files;
  }

  manifest(): Promise<Manifest | undefined> {
    this.#manifest ??= this.#read(MANIFEST_FILE)
      .then((text) => parseManifest(text ?? "", ""))
      .catch(() => undefined);
    return this.#manifest;
  }

  /** Whether the file is as `init` wrote it, which also tells an earlier release's stub. */
  async isUntouched({ exercise, source }: Answer): Promise<boolean> {
    const path = `exercises/${exercise.folder}/${exercise.file}`;
    return (await this.manifest())?.written[path] === digest(source);
  }

  /** A file such as server-final.ts, which may have the work that server.ts lacks. */
  copyBeside({ exercise, helpers = {} }: Answer): string | undefined {
    const file = exercise.file.toLowerCase();
    const { name: stem, ext } = parse(file);
    const used = [file, ...Object.keys(helpers).map((name) => name.toLowerCase())];
    return this.#namesIn(exercise.id).find(
      (name) => name.startsWith(stem) && name.endsWith(ext) && !used.includes(name),
    );
  }

  #namesIn(id: string): string[] {
    return [...this.#files.keys()]
      .filter((key) => key.startsWith(`exercises/${id}/`))
      .map((key) => basename(key));
  }

  #refuseRenamed({ id, file }: Exercise): undefined {
    const other = this.#namesIn(id).find((name) => !EXERCISE_FILES.test(name));
    if (other)
      throw new Error(`${file} is missing, and ${other} is there. It may have been renamed.`);
  }

  async #read(key: string): Promise<string | undefined> {
    const [file, twin] = this.#files.get(key) ?? [];
    if (!file) return undefined;
    if (twin)
      throw new Error(
        `Both ${file.path.join("/")} and ${twin.path.join("/")} are there, so neither was used.`,
      );
    if (file.size > RUN_LIMITS.answerBytes) throw new Error("The file is over the limit of 1 MB.");
    const text = decodeText(
      await file
        .read()
        .catch((error) => Promise.reject(new Error(`The file is damaged: ${error.message}.`))),
    );
    const fault = encodingFault(file.path.at(-1) ?? key, text);
    if (fault) throw new Error(fault);
    return text;
  }
}

function answerKey({ id, file }: Pick<Exercise, "id" | "file">): string {
  return `exercises/${id}/${file}`.toLowerCase();
}
