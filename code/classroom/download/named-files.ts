// Google Classroom's download has no ids. A student's loose files are called "NAME - FILE" there.
import type { Exercise } from "../../course/course.ts";
import type { Node } from "./explorer.ts";
import { looseName } from "./search.ts";

export interface NamedFiles {
  name: string;
  /** Each file, with the name that the student gave it. */
  files: Map<Node, string>;
  /** None of them is named like an answer, so only the look of the names says that they belong together. */
  isGuess: boolean;
}

const NAMED_FILE = /^(.+?) - (.+\.(?:m?[jt]s|ya?ml|conf))$/i;

/** "Lab 1 - Ann.ts" and "Lab 1 - Bo.ts" have the same form, and have to stay two students. */
export function namedFilesIn(level: Node[], exercises: Exercise[]): NamedFiles[] {
  const groups = new Map<string, Map<Node, string>>();
  for (const node of level) {
    const [, name, fileName] = NAMED_FILE.exec(node.name) ?? [];
    if (node.file && name && fileName)
      groups.set(name, (groups.get(name) ?? new Map()).set(node, fileName));
  }
  const answerNames = new Set(
    exercises.flatMap(({ id, folder, file }) => [id, folder, stemOf(file)]),
  );
  const isAnswerName = (name: string): boolean =>
    answerNames.has(stemOf(looseName(name)).replace(/[_ ]/g, "-"));

  return [...groups].flatMap(([name, files]) => {
    if (isAnswerName(name)) return [];
    const fileNames = [...files.values()];
    if (fileNames.some(isAnswerName)) return { name, files, isGuess: false };
    const looksLikeOneStudent =
      files.size > 1 &&
      /^\P{Ll}\D*$/u.test(name) &&
      fileNames.every((each) => /^\p{Ll}/u.test(each));
    return looksLikeOneStudent ? { name, files, isGuess: true } : [];
  });
}

function stemOf(name: string): string {
  return name.replace(/\.\w+$/, "");
}
