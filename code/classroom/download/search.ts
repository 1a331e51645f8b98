import { extname } from "node:path";
import type { Exercise } from "../../course/course.ts";
import { STATE_FOLDER } from "../../course/facts.ts";
import { MANIFEST_FILE } from "../../course/manifest.ts";
import { type Explorer, isArchive, MAX_DEPTH, type Node } from "./explorer.ts";
import { HandIn } from "./hand-in.ts";

/** All the work in one student's files. */
export interface Found {
  handIns: HandIn[];
  /** What might hold work, and could not be read or placed. */
  doubts: string[];
  /** What was passed over, although no answer is missing. */
  notes: string[];
  /** Some files were outside any exercise's folder, and might be answers. */
  hasLooseFiles: boolean;
}

/** Further inside a workspace, a file named server.ts is likely to be something else. */
type Reach = "loose files" | "exercise folders" | "workspaces";

const OUR_FOLDERS = /^(code|docs|lessons|outputs|vendor)$/i;
const OUR_FILES = /\.(test|config)\.ts$|^(launch\.ts|assignment\.yaml)$/i;
const UNREAD_ARCHIVE = /\.(rar|7z|gz|bz2|xz|zst)$/i;
const MAX_DOUBTS = 5;

export function isWorkspace(children: Node[]): boolean {
  return children.some((child) => child.children && /^exercises$/i.test(child.name));
}

export function namesAnExercise({ name }: Node, exercises: Exercise[]): boolean {
  return exercises.some(({ id }) => id === name.toLowerCase().replace(/^\d+-/, ""));
}

/** Looks for answers to these exercises: in workspaces, in exercises' folders, and in loose files. */
export async function search(
  explorer: Explorer,
  nodes: Node[],
  exercises: Exercise[],
): Promise<Found> {
  const handIns: HandIn[] = [];
  const doubts: string[] = [];
  const loose: { node: Node; beside: Node[] }[] = [];

  async function collect(handIn: HandIn, node: Node, path: string[]): Promise<void> {
    if (node.file) handIn.add(path, node.file);
    else if (path.length < 3)
      for (const child of await explorer.look(node))
        await collect(handIn, child, [...path, child.name]);
  }

  async function among(children: Node[], source: string, reach: Reach, depth: number) {
    const handIn = new HandIn(source);
    const inWorkspace = isWorkspace(children);
    const isClone = inWorkspace && children.some(({ name }) => name === "code");
    for (const node of children) {
      const name = node.name.toLowerCase();
      if (["exercises", STATE_FOLDER, MANIFEST_FILE].includes(name)) {
        await collect(handIn, node, [name]);
        // A copy of the whole folder, or an archive, may have been put in here too.
        if (name === "exercises") await inside(node, "workspaces", depth);
      } else if (
        node.children &&
        reach !== "workspaces" &&
        !inWorkspace &&
        namesAnExercise(node, exercises)
      ) {
        await collect(handIn, node, ["exercises", name]);
      } else if (isArchive(node)) await inside(node, "loose files", depth);
      else if (node.file) {
        if (UNREAD_ARCHIVE.test(name))
          doubts.push(`${node.path} is not a zip or a tar.gz archive, so it was not opened.`);
        else if (reach === "loose files") loose.push({ node, beside: children });
      } else if (!inWorkspace) await inside(node, reach, depth);
      else if (namesAnExercise(node, exercises)) await among([node], node.path, reach, depth + 1);
      else if (!OUR_FOLDERS.test(name))
        await inside(
          node,
          isClone && name === "solutions" ? "workspaces" : "exercise folders",
          depth,
        );
    }
    if (handIn.exerciseIds.size > 0) handIns.push(handIn);
  }

  async function inside(node: Node, reach: Reach, depth: number): Promise<void> {
    try {
      if (depth < MAX_DEPTH)
        await among(await explorer.look(node), node.path || node.name, reach, depth + 1);
    } catch (error) {
      const kind = isArchive(node) ? "is a damaged or unsafe archive" : "cannot be read";
      doubts.push(`${node.path} ${kind}: ${(error as Error).message.replace(/\.?$/, ".")}`);
    }
  }

  await among(nodes, nodes.map(({ path }) => path).join(", "), "loose files", 0);
  const hasOtherWork =
    handIns.length > 0 || loose.some(({ node }) => byName(node, exercises).length > 0);
  const unplaced: Node[] = [];
  for (const { node, beside } of loose) {
    const [exercise, ...others] = hasOtherWork
      ? byName(node, exercises)
      : byEnding(node, exercises);
    if (!exercise) unplaced.push(node);
    else if (others.length === 0) handIns.push(HandIn.ofLooseFile(exercise, node, beside));
    else {
      const ids = [exercise, ...others].slice(0, 6).map(({ id }) => id);
      doubts.push(
        `${node.path} could be the answer to several exercises, such as ${ids.join(", ")}. Put the exercise's id in the file's name.`,
      );
    }
  }
  const misnamed = await unusedCode(unplaced, handIns, exercises);
  const missing = exercises.filter((each) => !handIns.some((handIn) => handIn.hasAnswer(each)));
  const notes: string[] = [];
  for (const node of misnamed) {
    if (byEnding(node, missing).length > 0)
      doubts.push(
        `${node.path} names no exercise, and may be an answer that is missing. Put the exercise's id in the file's name, or remove the file.`,
      );
    else
      notes.push(
        `${node.path} names no exercise, so it was not graded. If it is an answer, put the exercise's id in its name.`,
      );
  }
  return {
    handIns,
    doubts: doubts.slice(0, MAX_DOUBTS),
    notes: notes.slice(0, MAX_DOUBTS),
    hasLooseFiles: loose.some(({ node }) => mayBeAnswer(node, exercises)),
  };
}

function mayBeAnswer(node: Node, exercises: Exercise[]): boolean {
  return !OUR_FILES.test(node.name) && byEnding(node, exercises).length > 0;
}

/** The files that could be answers, and that no answer imports. */
async function unusedCode(nodes: Node[], handIns: HandIn[], exercises: Exercise[]) {
  const possible = nodes.filter((node) => mayBeAnswer(node, exercises));
  if (possible.length === 0) return [];
  const helpers = await helperNames(handIns, exercises);
  return possible.filter(({ name }) => !helpers.has(name.toLowerCase()));
}

async function helperNames(handIns: HandIn[], exercises: Exercise[]): Promise<Set<string>> {
  const names = new Set<string>();
  for (const handIn of handIns) {
    for (const exercise of exercises) {
      const answer = await handIn.answer(exercise).catch(() => undefined);
      for (const name of Object.keys(answer?.helpers ?? {})) names.add(name.toLowerCase());
    }
  }
  return names;
}

function byEnding({ name }: Node, exercises: Exercise[]): Exercise[] {
  return exercises.filter(({ file }) => extname(file) === extname(name).toLowerCase());
}

/** In lower case, and without the number that a browser or a platform gives a second copy. */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/( ?\(\d+\)|-\d+)(\.\w+)$/, "$2");
}

function byName(node: Node, exercises: Exercise[]): Exercise[] {
  const name = looseName(node.name);
  const possible = /\.test\.ts$/.test(name) ? [] : byEnding(node, exercises);
  const named = possible.filter(({ id }) => name.replace(/[_ ]/g, "-").includes(id));
  if (named.length > 0) return named;
  return possible.filter(({ file }) => name.split(/[_ ]/).at(-1) === file);
}
