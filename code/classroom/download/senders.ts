import type { Exercise } from "../../course/course.ts";
import { STATE_FOLDER } from "../../course/facts.ts";
import { decodeText } from "../../course/files.ts";
import { ARCHIVE_ENDING, type Explorer, isArchive, MAX_DEPTH, type Node } from "./explorer.ts";
import { type NamedFiles, namedFilesIn } from "./named-files.ts";
import { fromReceipt, githubUsername, type Label, labelsOf, type Platform } from "./platforms.ts";
import { isWorkspace, namesAnExercise } from "./search.ts";

export interface Attempt {
  nodes: Node[];
  /** By the platform's clock. */
  time?: string;
}

/** The files that one student sent, as far as their names tell. */
export interface Sender {
  name: string;
  id?: string;
  platform?: Platform;
  isLate?: boolean;
  returnMark?: string;
  notes?: string[];
  /** The last one comes first. */
  attempts: Attempt[];
}

const MAY_BE_WORK = /\.(m?[jt]s|ya?ml|conf|rar|7z|gz|bz2|xz|zst)$/i;
const MAX_RECEIPT_BYTES = 1024 * 1024;

/** Who is in a folder or a bulk download, and the files in it that belong to nobody. */
export async function findSenders(explorer: Explorer, top: Node, exercises: Exercise[]) {
  const { parent, level, passedOver } = await classLevel(explorer, top, exercises);
  const labels = labelsOf(level.map(({ name }) => name));
  const labelled = new Map<string, { label: Label; node: Node }[]>();
  const unlabelled = level.filter((_node, index) => !labels[index]);
  const named = namedFilesIn(unlabelled, exercises);
  const namedNodes = new Set(named.flatMap(({ files }) => [...files.keys()]));
  const senders: Sender[] = [];
  const strays = [...passedOver];
  for (const [index, node] of level.entries()) {
    if (namedNodes.has(node)) continue;
    const label = labels[index];
    if (label) {
      const key = `${label.platform} ${label.key}`;
      if (!labelled.get(key)?.push({ label, node })) labelled.set(key, [{ label, node }]);
    } else if (node.children || isArchive(node) || MAY_BE_WORK.test(node.name)) {
      const name = node.file ? node.name.replace(ARCHIVE_ENDING, "") : node.name;
      senders.push({ name, id: githubUsername(parent, name), attempts: [{ nodes: [node] }] });
    } else strays.push(node);
  }
  senders.push(...named.map(senderOfNamed));
  for (const files of labelled.values()) senders.push(await senderOf(files));
  return { senders, strays: strays.map(({ path }) => path) };
}

/** Goes down through any number of extra top folders, to where the students are. */
async function classLevel(explorer: Explorer, top: Node, exercises: Exercise[]) {
  const isOneStudent = (level: Node[]): boolean =>
    isWorkspace(level) || level.some((node) => node.children && namesAnExercise(node, exercises));
  const inside = async (node: Node): Promise<Node[]> =>
    (await explorer.look(node)).filter(({ name }) => name !== STATE_FOLDER);

  const given = top.file && !isArchive(top) ? [top] : await inside(top);
  if (isOneStudent(given)) return { parent: "", level: [top], passedOver: [] };
  const passedOver: Node[] = [];
  let [parent, level] = [top.name, given];
  for (let depth = 0; depth < MAX_DEPTH && !isOneStudent(level); depth++) {
    const possible = level.filter(
      (node) => node.children || isArchive(node) || MAY_BE_WORK.test(node.name),
    );
    const [only, other] = possible;
    const isLabelled =
      labelsOf(level.map(({ name }) => name)).some(Boolean) ||
      namedFilesIn(level, exercises).length > 0;
    const hasStudents =
      other && (depth === 0 || possible.some((node) => node.children || isArchive(node)));
    if (isLabelled || hasStudents) return { parent, level, passedOver };
    if (!only) break;
    passedOver.push(...level.filter((node) => node !== only));
    [parent, level] = [only.name, await inside(only).catch(() => [])];
  }
  // All the way down there was one thing only, so that is a class of one.
  return { parent: top.name, level: given, passedOver: [] };
}

function senderOfNamed({ name, files, isGuess }: NamedFiles): Sender {
  const nodes = [...files].map(([node, fileName]) => ({ ...node, name: fileName }));
  const notes = isGuess
    ? [`The files that start with "${name} - " were taken for one student's. Check that they are.`]
    : [];
  return { name, notes, attempts: [{ nodes }] };
}

async function senderOf(files: { label: Label; node: Node }[]): Promise<Sender> {
  const attempts = new Map<string | undefined, Attempt>();
  let sender: Sender | undefined;
  for (const { label, node } of files) {
    const { platform, name, id, fileName, attempt: time } = label;
    sender ??= { platform, name, id, attempts: [] };
    sender.isLate ||= label.isLate;
    sender.returnMark ??= label.returnMark;
    if (time && !fileName && node.file && node.file.size < MAX_RECEIPT_BYTES) {
      const receipt = await node.file.read().then(decodeText, () => "");
      Object.assign(sender, fromReceipt(receipt, label));
    }
    const attempt = attempts.get(time) ?? { time, nodes: [] };
    attempt.nodes.push({ ...node, name: fileName || node.name });
    attempts.set(time, attempt);
  }
  const lastFirst = [...attempts.values()].sort((a, b) => (`${a.time}` < `${b.time}` ? 1 : -1));
  return { name: "", ...sender, attempts: lastFirst };
}
