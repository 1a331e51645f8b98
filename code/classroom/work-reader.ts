import type { Exercise } from "../course/course.ts";
import { type Facts, STUDENT_ID } from "../course/facts.ts";
import type { Selection } from "../course/selection.ts";
import type { CodeStore } from "./code-store.ts";
import { exploring } from "./download/explorer.ts";
import type { HandIn } from "./download/hand-in.ts";
import { type Found, search } from "./download/search.ts";
import type { Attempt } from "./download/senders.ts";
import { type Reported, readReported } from "./self-reported.ts";

export type StoredAnswer =
  { key: string; isUntouched: boolean; copyBeside?: string } | { fault: string };

/** What grading needs of one hand-in. Its code is in the CodeStore, and not in memory. */
export interface Work {
  source: string;
  exerciseIds: Set<string>;
  /** The assignment that the workspace was made for. */
  selection?: Selection;
  madeAt?: string;
  claimed?: Facts["student"];
  answers: Map<Exercise, StoredAnswer>;
  reported: Reported;
}

export interface AttemptWork extends Omit<Found, "handIns"> {
  works: Work[];
}

/** Searches and reads each attempt once, so that no archive has to stay open or be opened again. */
export class WorkReader {
  readonly #code: CodeStore;
  readonly #attempts = new Map<Attempt, AttemptWork>();
  #exercises: Exercise[];

  constructor(exercises: Exercise[], code: CodeStore) {
    this.#exercises = exercises;
    this.#code = code;
  }

  async read(attempt: Attempt): Promise<AttemptWork> {
    const read = this.#attempts.get(attempt) ?? (await this.#search(attempt));
    this.#attempts.set(attempt, read);
    return read;
  }

  /**
   * For an assignment that is known only once the hand-ins have named it. Which exercise a loose
   * file answers depends on the assignment, so attempts with such files are searched again.
   */
  narrowTo(exercises: Exercise[]): void {
    if (exercises.length === this.#exercises.length) return;
    this.#exercises = exercises;
    for (const [attempt, { hasLooseFiles }] of this.#attempts)
      if (hasLooseFiles) this.#attempts.delete(attempt);
  }

  #search({ nodes }: Attempt): Promise<AttemptWork> {
    return exploring(async (explorer) => {
      const { handIns, ...found } = await search(explorer, nodes, this.#exercises);
      const works: Work[] = [];
      for (const handIn of handIns) works.push(await this.#workIn(handIn));
      return { ...found, works };
    });
  }

  async #workIn(handIn: HandIn): Promise<Work> {
    const answers = new Map<Exercise, StoredAnswer>();
    await Promise.all(
      this.#exercises.map(async (exercise) => {
        const stored = await this.#store(handIn, exercise);
        if (stored) answers.set(exercise, stored);
      }),
    );
    const manifest = await handIn.manifest();
    return {
      source: handIn.source,
      exerciseIds: handIn.exerciseIds,
      selection: manifest && { lessons: manifest.lessons, exercises: manifest.exercises },
      madeAt: manifest?.madeAt,
      claimed: await handIn.fact("student", STUDENT_ID),
      answers,
      reported: await readReported(handIn, this.#exercises),
    };
  }

  #store(handIn: HandIn, exercise: Exercise): Promise<StoredAnswer | undefined> {
    return handIn.answer(exercise).then(
      async (answer) =>
        answer && {
          key: this.#code.put(answer),
          isUntouched: await handIn.isUntouched(answer),
          copyBeside: handIn.copyBeside(answer),
        },
      (error: Error) => ({ fault: error.message }),
    );
  }
}
