import { join } from "node:path";
import { parse } from "yaml";
import type { Lesson } from "./course.ts";
import { readText } from "./files.ts";

export interface Option {
  text: string;
  why: string;
  correct?: boolean;
}

export interface Question {
  /** Markdown. */
  question: string;
  options: Option[];
}

export function readQuiz(lesson: Lesson): Question[] {
  return parse(readText(join(lesson.dir, "quiz.yaml")));
}

export function shuffled<Item>(items: readonly Item[]): Item[] {
  return items
    .map((item) => ({ item, rank: Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
