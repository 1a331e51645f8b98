// The same archive that `submit` writes and `grade` reads.
import { strToU8, unzipSync, zipSync } from "fflate";
import { encodingFault } from "../../checker/encoding.ts";
import { RUN_LIMITS } from "../../checker/limits.ts";
import { candidatesFor } from "../../checker/runner/local-files.ts";
import { PROGRESS_FOLDER } from "../../course/facts.ts";
import { handInManifest, MANIFEST_FILE } from "../../course/manifest-format.ts";
import { decodeText } from "../../course/text.ts";
import type { CourseData } from "../data.ts";
import { say } from "../wording.ts";
import { download, fetched, pageData } from "./dom.ts";
import { filesIn, keepVersion, read, write } from "./storage.ts";

const MAX_BYTES = 20 * 1024 * 1024;
const WORK_FILE =
  /(?:^|\/)(?:exercises\/\d+-([^/]+)\/([^/]+)|\.mcp-workbook\/progress\/(\w+\.[\w-]+\.json))$/;

async function course(): Promise<CourseData> {
  return (await fetched(pageData().assets.course)).json();
}

export async function downloadHandIn(): Promise<void> {
  const { selection, exercises } = await course();
  const inFolder = (folder: string, files: Record<string, string>) =>
    Object.entries(files).map(([name, text]) => [`${folder}/${name}`, strToU8(text)]);
  const entries = [
    ...exercises.flatMap(({ id, folder, file, stub }) =>
      inFolder(`exercises/${folder}`, { [file]: stub, ...filesIn(`exercises/${id}`) }),
    ),
    ...inFolder(PROGRESS_FOLDER, filesIn(PROGRESS_FOLDER)),
    [MANIFEST_FILE, strToU8(handInManifest(selection))],
  ];
  download("hand-in.zip", zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>);
}

/** Throws before it changes anything, if the file cannot be used. Gives what to tell the learner. */
export async function loadHandIn(archive: File): Promise<string> {
  const entries = await entriesOf(archive);
  const { exercises } = await course();
  const unknown = new Set<string>();
  let [answers, kept] = [0, 0];
  for (const { id, name = "", fact, text } of entries) {
    const exercise = exercises.find((each) => each.id === id);
    // What was done in this browser stands.
    if (fact && read(`${PROGRESS_FOLDER}/${fact}`) === undefined)
      write(`${PROGRESS_FOLDER}/${fact}`, text);
    if (id && !exercise) unknown.add(id);
    if (!exercise) continue;
    const isAnswer = name === exercise.file;
    const isHelper = name !== "launch.ts" && candidatesFor(`./${name}`).includes(name);
    const [path, present] = [`exercises/${id}/${name}`, read(`exercises/${id}/${name}`)];
    if (!(isAnswer || isHelper) || text === exercise.stub || text === present) continue;
    if (present !== undefined && present !== exercise.stub) {
      keepVersion(path, present);
      kept += 1;
    }
    write(path, text);
    if (isAnswer) answers += 1;
  }
  const leftOut = unknown.size > 0 ? say.work.unknown([...unknown].slice(0, 10).join(", ")) : "";
  return `${say.work.loaded(answers, kept)} ${leftOut}`.trim();
}

async function entriesOf(archive: File) {
  if (archive.size > MAX_BYTES) throw new Error(say.work.tooLarge);
  let [total, isTooLarge] = [0, false];
  let files: Record<string, Uint8Array> = {};
  try {
    files = unzipSync(new Uint8Array(await archive.arrayBuffer()), {
      filter({ name, originalSize }) {
        const isWanted = WORK_FILE.test(name) || name.split("/").at(-1) === MANIFEST_FILE;
        if (!isWanted || /(^|\/)(__MACOSX|node_modules|vendor)\//.test(name)) return false;
        total += originalSize;
        isTooLarge ||= originalSize > RUN_LIMITS.answerBytes || total > MAX_BYTES;
        return !isTooLarge;
      },
    });
  } catch {
    // Reported below, as a file with no exercises.
  }
  if (isTooLarge) throw new Error(say.work.tooLarge);
  const entries = Object.entries(files).map(([path, bytes]) => {
    const [, id, name, fact] = WORK_FILE.exec(path) ?? [];
    const text = decodeText(bytes);
    const fault = encodingFault(path, text);
    if (fault) throw new Error(fault);
    if (!id && Number(/"version": *(\d+)/.exec(text)?.[1]) > 1) throw new Error(say.work.newer);
    return { id, name, fact, text };
  });
  if (!entries.some(({ id }) => id)) throw new Error(say.work.notHandIn);
  return entries;
}
