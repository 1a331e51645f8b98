import type { Answer } from "../checker/checker.ts";
import type { Exercise } from "../course/course.ts";
import type { Assignment } from "./assignment.ts";
import type { CodeStore } from "./code-store.ts";
import { type Mark, rounded } from "./gradebook.ts";
import { Likeness, type Reading } from "./likeness/likeness.ts";
import { type Marker, NO_OUTCOME } from "./marker.ts";
import type { Work } from "./work-reader.ts";

/** A mark, and the hand-in whose answer earned it. */
export interface Marked {
  mark: Mark;
  from?: Work;
}

/** Marks one exercise for each student, who may have handed it in more than once. */
export class ExerciseGrader {
  readonly likeness: Likeness;
  readonly #exercise: Exercise;
  readonly #maxPoints: number;
  readonly #givesPartialCredit: boolean;
  readonly #marker: Marker;
  readonly #code: CodeStore;

  constructor(exercise: Exercise, assignment: Assignment, marker: Marker, code: CodeStore) {
    this.likeness = new Likeness(exercise);
    this.#exercise = exercise;
    this.#maxPoints = assignment.points.get(exercise.id) ?? 0;
    this.#givesPartialCredit = assignment.partialCredit;
    this.#marker = marker;
    this.#code = code;
  }

  async mark(row: number, works: Work[]): Promise<Marked> {
    const answers = new Map<
      string,
      { key: string; answer: Answer; reading: Reading; from: Work }
    >();
    let [stub, unread]: [Answer?, string?] = [];
    for (const from of works) {
      const stored = from.answers.get(this.#exercise);
      if (!stored) continue;
      if ("fault" in stored) {
        unread = stored.fault;
        continue;
      }
      const { key, isUntouched, copyBeside } = stored;
      const answer = this.#code.answer(this.#exercise, key);
      const reading = isUntouched
        ? undefined
        : (answers.get(key)?.reading ?? this.likeness.read(answer.source));
      if (!reading || reading.isStub) {
        stub = answer;
        if (copyBeside)
          unread = `${this.#exercise.file} is untouched, and ${copyBeside} is beside it. The work may be in that file.`;
      } else if (!answers.has(key)) answers.set(key, { key, answer, reading, from });
    }
    const all = await Promise.all(
      [...answers.values()].map(async (each) => ({
        ...each,
        mark: await this.#markOf(each.answer),
      })),
    );
    const [first] = all;
    if (all.some(({ mark }) => mark.points !== first?.mark.points)) {
      const scores = all
        .map(({ from, mark }) => `${from.source} earns ${mark.points}`)
        .join(", and ");
      return this.unscored(
        `The answers differ: ${scores}. Choose one with "use" in overrides.yaml.`,
      );
    }
    if (unread && first?.mark.status !== "passed") return this.unscored(unread);
    if (!first) {
      const mark = await this.#markOf(stub);
      const note = stub ? "not started" : "not handed in";
      return { mark: mark.status === "failed" ? { ...mark, note, points: 0 } : mark };
    }

    const { key, reading, from, mark } = first;
    if (reading.isSolution) mark.note = "same as the published solution";
    else this.likeness.add(row, reading);
    return { from, mark: { ...mark, code: key } };
  }

  unscored(message?: string): Marked {
    const { id } = this.#exercise;
    return {
      mark: {
        id,
        ...NO_OUTCOME,
        note: "not scored",
        message,
        points: null,
        maxPoints: this.#maxPoints,
      },
    };
  }

  async #markOf(answer?: Answer): Promise<Mark> {
    const { id } = this.#exercise;
    const outcome = await this.#marker.outcome(this.#exercise, answer);
    if (outcome.status === "skipped") return { id, ...outcome, points: null, maxPoints: 0 };
    let share = outcome.status === "passed" ? 1 : 0;
    if (answer && share === 0 && this.#givesPartialCredit) share = await this.#marker.share(answer);
    return { id, ...outcome, points: rounded(share * this.#maxPoints), maxPoints: this.#maxPoints };
  }
}
