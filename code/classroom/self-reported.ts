import type { Exercise, Lesson } from "../course/course.ts";
import { type Question, readQuiz } from "../course/quiz.ts";
import type { HandIn } from "./download/hand-in.ts";
import type { Grade } from "./gradebook.ts";

type Totals = Grade["selfReported"];

/** What a hand-in's progress files say of each exercise and lesson, where they say anything. */
export type Reported = Map<Exercise | Lesson, Partial<Totals>>;

const quizzes = new WeakMap<Lesson, Question[]>();

export async function readReported(handIn: HandIn, exercises: Exercise[]): Promise<Reported> {
  const reported: Reported = new Map();
  for (const exercise of exercises) {
    const hints = await handIn.fact("hints", exercise.id);
    const isSeen = await handIn.fact("solutionSeen", exercise.id);
    if (hints || isSeen) reported.set(exercise, { hints, solutionsSeen: isSeen ? 1 : 0 });
  }
  for (const lesson of lessonsOf(exercises)) {
    const { right, total } =
      (await handIn.fact("quiz", lesson.id)) ?? (await markedPicks(handIn, lesson));
    if (total > 0) reported.set(lesson, { quizRight: right, quizAsked: total });
  }
  return reported;
}

export function totalsOf(reported: Reported | undefined, exercises: Exercise[]): Totals {
  const parts = [...exercises, ...lessonsOf(exercises)].map((unit) => reported?.get(unit));
  const sum = (key: keyof Totals): number =>
    parts.reduce((all, part) => all + (part?.[key] ?? 0), 0);
  return {
    hints: sum("hints"),
    solutionsSeen: sum("solutionsSeen"),
    quizRight: sum("quizRight"),
    quizAsked: sum("quizAsked"),
  };
}

function lessonsOf(exercises: Exercise[]): Set<Lesson> {
  return new Set(exercises.map(({ lesson }) => lesson));
}

/** An assignment with no solutions has no key, so it stores only what was picked. */
async function markedPicks(handIn: HandIn, lesson: Lesson) {
  const quiz = quizzes.get(lesson) ?? readQuiz(lesson);
  quizzes.set(lesson, quiz);
  const score = { right: 0, total: 0 };
  for (const { id, options } of quiz) {
    const answer = await handIn.fact("answer", `${lesson.id}--${id}`);
    if (answer) score.total += 1;
    if (options.some(({ text, correct }) => correct && text === answer?.picked)) score.right += 1;
  }
  return score;
}
