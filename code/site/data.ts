// What the build writes into a page, for the page's script to read.

import type { RuleText } from "../checker/failure-text.ts";
import type { Job } from "../checker/runner/job.ts";
import type { Question } from "../course/quiz.ts";
import type { Scripts } from "./worker/left-out.ts";

/** Paths from the site's root. Each name has a hash of the content in it. */
export type Assets = Record<
  "runner" | "examples" | "sdk" | "typeService" | "types" | "course" | "search",
  string
> & { lean: Scripts };

export interface Common {
  /** The way from this page to the site's root. */
  root: string;
  assets: Assets;
}

export interface Link {
  text: string;
  href: string;
}

export interface LessonData {
  id: string;
  quiz: Question[];
  /** Absent if the example needs an operating system. */
  example?: ExampleData;
}

export const EXAMPLE_FILE = "example.ts";

export interface ExampleData {
  /** The example and the files beside it that it uses, by name. */
  files: Record<string, string>;
  needsSdk: boolean;
}

export interface ExerciseData {
  id: string;
  /** Its answer is the stub. */
  job: Job;
  rules: Record<string, RuleText & { lesson?: Link }>;
  /** The text of launch.ts, if the answer is a server. */
  launcher?: string;
  solution?: string;
}

export interface SolutionData {
  source: string;
  /** HTML that the build made from the solution's README. */
  reasons: string;
}

export interface CourseData {
  /** What a hand-in says of its assignment. */
  selection: { lessons?: string[]; exercises?: string[] };
  exercises: { id: string; folder: string; file: string; stub: string }[];
}

export interface SearchEntry extends Link {
  id: number;
  place: string;
  body: string;
}

export interface WireData {
  rules: Record<string, RuleText>;
}

export interface DesignerData {
  design: string;
  rules: Record<string, Link | undefined>;
}

/** The declarations that an answer can see. `imports` gives the file for each specifier. */
export type TypeFiles = Record<string, { text: string; imports: Record<string, string> }>;
export const ANSWER_IN_TYPES = "/answer.ts";
