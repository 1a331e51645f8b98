import { type Lesson, readPage } from "./course.ts";
import { CITATION } from "./rules.ts";

/** Where a rule is taught: the first section that cites it, in the first of these lessons to do so. */
export function whereTaught(ruleId: string, lessons: Lesson[]): string | undefined {
  for (const lesson of lessons) {
    const page = readPage(lesson);
    const at = [...page.matchAll(CITATION)].find(([, id]) => id === ruleId)?.index;
    if (at === undefined) continue;
    const heading = [...page.slice(0, at).matchAll(/^##+ (.+)$/gm)].at(-1)?.[1];
    return heading ? `${lesson.folder}, "${heading}"` : lesson.folder;
  }
  return undefined;
}

/** What a learner at this lesson has read, nearest first. */
export function lessonsUpTo(lesson: Lesson, lessons: Lesson[]): Lesson[] {
  return lessons.filter(({ number }) => number <= lesson.number).reverse();
}
