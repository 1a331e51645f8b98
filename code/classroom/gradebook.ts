import type { Exercise } from "../course/course.ts";
import type { CodeStore } from "./code-store.ts";
import type { Lead } from "./likeness/likeness.ts";
import type { Outcome } from "./marker.ts";

export interface Mark extends Outcome {
  id: string;
  /** Why it did not pass, or what is notable about a pass. */
  note?: "not handed in" | "not started" | "not scored" | "same as the published solution";
  /** Null if it was skipped, or if the answer could not be read or told from another. */
  points: number | null;
  maxPoints: number;
  isOverridden?: boolean;
  /** The answer's key in the CodeStore. */
  code?: string;
}

export interface Grade {
  student: string;
  id: string | null;
  /** The files or folders that were graded. */
  source: string;
  /** Null until a `problem` is settled. It is never a stand-in zero. */
  points: number | null;
  maxPoints: number;
  /** Why there is no score. */
  problem?: string;
  /** What a teacher should know before trusting the score. */
  notes: string[];
  late: boolean;
  comment?: string;
  isOverridden?: boolean;
  /** Its name in the folder of feedback. */
  feedbackFile: string;
  exercises: Mark[];
  /** From the student's own progress files, which nothing verifies. */
  selfReported: { hints: number; solutionsSeen: number; quizRight: number; quizAsked: number };
}

export interface Gradebook {
  exercises: Exercise[];
  grades: Grade[];
  /** What concerns the whole class, or no one row. */
  notices: string[];
  leads: Lead[];
  code: Pick<CodeStore, "get" | "discard">;
  /** The text of the roster, with the grades filled in. */
  filledRoster?: string;
  /** The feedback files have names that a platform takes back in one archive. */
  isReturnable: boolean;
  /** How many times checks were run. */
  runs: number;
}

export function passesOf({ exercises }: Grade): { passed: number; checked: number } {
  const count = (status: string): number =>
    exercises.filter((mark) => mark.status === status).length;
  return { passed: count("passed"), checked: exercises.length - count("skipped") };
}

export function percentOf({ points, maxPoints }: Grade): number | undefined {
  return points === null || maxPoints === 0 ? undefined : (100 * points) / maxPoints;
}

export function rounded(points: number): number {
  return Math.round(points * 100) / 100;
}
