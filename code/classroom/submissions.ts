import { readdirSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { STATE_FOLDER } from "../course/backup.ts";
import type { Exercise } from "../course/course.ts";
import { MANIFEST_FILE } from "../course/manifest.ts";
import { type Archive, type LazyFile, MAX_ENTRIES, openArchive } from "./archive.ts";
import { HandIn } from "./hand-in.ts";

/** A folder or a file, on disk or in an archive. */
export interface Node {
  name: string;
  file?: LazyFile;
  children?(): Node[];
}

export type Opened = { handIn: HandIn } | { problem: string };

const CLUTTER = /^(__MACOSX|node_modules|\..*|Thumbs\.db|desktop\.ini)$/i;
const MAX_DEPTH = 8;
const MAX_ARCHIVES = 20;
const MAX_INNER_ARCHIVE_BYTES = 200 * 1024 * 1024;

const isWanted = (name: string): boolean => name === STATE_FOLDER || !CLUTTER.test(name);
const isZip = ({ name, file }: Node): boolean => file !== undefined && /\.zip$/i.test(name);
const isWorkspace = (children: Node[]): boolean =>
  children.some((child) => child.children && /^exercises$/i.test(child.name));

/** Links are not followed: one in a hand-in could point at another student's work. */
function onDisk(path: string, ignore: string): Node {
  const [name, stats] = [basename(path), statSync(path)];
  if (stats.isFile())
    return {
      name,
      file: { path: [name], size: stats.size, diskPath: path, read: () => readFile(path) },
    };
  const children = (): Node[] =>
    readdirSync(path, { withFileTypes: true })
      .filter(
        (entry) =>
          isWanted(entry.name) &&
          (entry.isFile() || entry.isDirectory()) &&
          join(path, entry.name) !== ignore,
      )
      .map((entry) => onDisk(join(path, entry.name), ignore));
  return { name, children };
}

function inArchive(files: LazyFile[], depth = 0): Node[] {
  const groups = new Map<string, LazyFile[]>();
  const leaves: Node[] = [];
  for (const file of files) {
    const name = file.path[depth] ?? "";
    if (!isWanted(name)) continue;
    if (depth === file.path.length - 1) leaves.push({ name, file });
    else if (!groups.get(name)?.push(file)) groups.set(name, [file]);
  }
  return [
    ...leaves,
    ...[...groups].map(([name, group]) => ({ name, children: () => inArchive(group, depth + 1) })),
  ];
}

/** Looks into folders and archives alike, within limits, and closes the archives afterwards. */
export class Explorer {
  readonly #archives: Archive[] = [];
  #entries = 0;
  #innerBytes = 0;

  /** The students in a folder or a bulk download, under any number of extra top folders. */
  async students(path: string, ignore: string): Promise<Node[]> {
    const top = onDisk(realpathSync(path), ignore);
    const given = await this.#look(top);
    if (isWorkspace(given)) return [top];
    let level = given;
    for (let depth = 0; depth < MAX_DEPTH; depth++) {
      const [only, ...others] = level.filter((node) => node.children || isZip(node));
      if (others.length > 0) return level.filter(({ name }) => name !== STATE_FOLDER);
      level = only ? await this.#look(only).catch(() => []) : [];
      if (isWorkspace(level)) break;
    }
    // All the way down there was one thing only, so that is a class of one.
    return given;
  }

  /** Every workspace in one student's folder or archive, and every archive in it that is damaged. */
  async handIns(student: Node, exercises: Exercise[]): Promise<Opened[]> {
    const found: Opened[] = [];
    const search = async (node: Node, depth: number): Promise<void> => {
      try {
        const children = depth > MAX_DEPTH ? [] : await this.#look(node);
        const handIn = isWorkspace(children) && (await this.#collect(children));
        if (handIn && exercises.some((exercise) => handIn.hasAnswer(exercise)))
          found.push({ handIn });
        else for (const child of children) await search(child, depth + 1);
      } catch (error) {
        const kind = isZip(node) ? "is a damaged or unsafe archive" : "cannot be read";
        if (found.length < MAX_ARCHIVES)
          found.push({ problem: `${node.name} ${kind}: ${(error as Error).message}` });
      }
    };
    await search(student, 0);
    if (found.length > 0) return found.slice(0, MAX_ARCHIVES);
    const isOtherFile = student.file && !isZip(student);
    return [
      {
        problem: isOtherFile
          ? "This is not a folder or a zip archive."
          : "The hand-in is empty: it has no answer files.",
      },
    ];
  }

  close(): void {
    for (const archive of this.#archives.splice(0)) archive.close();
  }

  async #collect(root: Node[]): Promise<HandIn> {
    const handIn = new HandIn();
    const add = async (node: Node, path: string[]): Promise<void> => {
      if (node.file) handIn.add(path, node.file);
      else if (path.length < 3)
        for (const child of await this.#look(node)) await add(child, [...path, child.name]);
    };
    for (const node of root) {
      if (["exercises", STATE_FOLDER, MANIFEST_FILE].includes(node.name.toLowerCase()))
        await add(node, [node.name]);
    }
    return handIn;
  }

  async #look(node: Node): Promise<Node[]> {
    const children =
      node.file && isZip(node) ? await this.#unzip(node.file) : (node.children?.() ?? []);
    this.#entries += children.length;
    if (this.#entries > MAX_ENTRIES) throw new Error(`it has over ${MAX_ENTRIES} files`);
    return children.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  }

  async #unzip(file: LazyFile): Promise<Node[]> {
    if (!file.diskPath) this.#innerBytes += file.size;
    if (this.#innerBytes > MAX_INNER_ARCHIVE_BYTES) throw new Error("it expands to over 200 MB");
    if (this.#archives.length >= MAX_ARCHIVES)
      throw new Error(`it comes with over ${MAX_ARCHIVES} other archives`);
    const archive = await openArchive(file.diskPath ?? (await file.read()));
    this.#archives.push(archive);
    return inArchive(archive.files);
  }
}

export async function exploring<Value>(
  use: (explorer: Explorer) => Promise<Value>,
): Promise<Value> {
  const explorer = new Explorer();
  try {
    return await use(explorer);
  } finally {
    explorer.close();
  }
}
