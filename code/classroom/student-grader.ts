import type { Exercise } from "../course/course.ts";
import { type Assignment, exercisesSetFor } from "./assignment.ts";
import type { Attempt } from "./download/senders.ts";
import type { ExerciseGrader } from "./exercise-grader.ts";
import { type Grade, type Mark, rounded } from "./gradebook.ts";
import type { Override } from "./overrides.ts";
import { totalsOf } from "./self-reported.ts";
import type { Student } from "./students.ts";
import type { Work, WorkReader } from "./work-reader.ts";

export interface Grading {
  assignment: Assignment;
  graders: Map<Exercise, ExerciseGrader>;
  reader: WorkReader;
}

/** One row of the gradebook. Work that may have been missed gives no score, and not a low one. */
export async function gradeStudent(
  student: Student,
  row: number,
  { assignment, graders, reader }: Grading,
  override?: Override,
): Promise<Omit<Grade, "feedbackFile">> {
  const exercises = exercisesSetFor(student, assignment);
  const {
    attempt,
    works,
    doubts,
    notes: found,
  } = await lastAttempt(reader, student, override?.use);
  const notes = [...student.notes, ...found];
  const hasWork = works.some((work) => exercises.some(({ id }) => work.exerciseIds.has(id)));
  if (!hasWork && doubts.length === 0) doubts.push(whyEmpty(works, override));

  const marked = await Promise.all(
    exercises.flatMap((exercise) => {
      const grader = graders.get(exercise);
      return (hasWork ? grader?.mark(row, works) : grader?.unscored()) ?? [];
    }),
  );
  const marks = marked.map(({ mark }) => overridden(mark, override?.exercises.get(mark.id)));
  const used = [...new Set(marked.flatMap(({ from }) => from?.source ?? []))];
  if (used.length > 1 && !used.every((source) => /\.(m?[jt]s|ya?ml|conf)$/i.test(source)))
    notes.push(`The answers were taken from several places: ${used.join(", ")}.`);
  if (hasWork) notes.push(...gaps(marks));

  const sum = (of: (mark: Mark) => number): number =>
    rounded(marks.reduce((all, mark) => all + of(mark), 0));
  const [earned, maxPoints] = [sum(({ points }) => points ?? 0), sum(({ maxPoints }) => maxPoints)];
  const unscored = marks.filter(({ note, points }) => note === "not scored" && points === null);
  const causes = [
    ...doubts,
    ...unscored.flatMap(({ id, message }) => (message ? `${id}: ${message}` : [])),
  ];
  if (maxPoints === 0) causes.push("No exercise that has points could be checked.");
  // With full points, whatever was missed could add nothing.
  const isSettled =
    causes.length === 0 || (earned >= maxPoints && maxPoints > 0 && unscored.length === 0);
  const points = override?.points ?? (isSettled ? earned : null);
  if (points !== null) notes.push(...causes);
  if (points !== null && points > maxPoints)
    notes.push(`An override gives more than the ${maxPoints} points that are possible.`);

  const sources = [used, works.map(({ source }) => source), attempt.nodes.map(({ path }) => path)];
  const { due } = assignment;
  return {
    student: student.name,
    id: student.id ?? null,
    source: sources.find(({ length }) => length > 0)?.join(", ") ?? "",
    points,
    maxPoints,
    problem: points === null ? causes.join(" ") : undefined,
    notes,
    late: due && attempt.time ? new Date(attempt.time) > due : student.isLate === true,
    comment: override?.comment,
    isOverridden: override?.points === undefined ? undefined : true,
    exercises: marks,
    selfReported: totalsOf(
      (marked.find(({ from }) => from)?.from ?? works[0])?.reported,
      assignment.exercises,
    ),
  };
}

async function lastAttempt(
  reader: WorkReader,
  { attempts }: Student,
  use = "",
): Promise<{ attempt: Attempt; works: Work[]; doubts: string[]; notes: string[] }> {
  for (const [index, attempt] of attempts.entries()) {
    const found = await reader.read(attempt);
    const matching = found.works.filter(({ source }) => source.includes(use));
    // A folder's path is also in the path of all that is inside it.
    const exact = matching.filter(({ source }) => use && source.endsWith(use));
    const works = exact.length > 0 ? exact : matching;
    // A teacher who has chosen the work needs no word of the other files.
    const [doubts, notes] = use ? [[], []] : [[...found.doubts], [...found.notes]];
    if (works.length + doubts.length === 0) continue;
    if (index > 0 && !use)
      notes.push("The last attempt has no answers, so an earlier one was graded.");
    return { attempt, works, doubts, notes };
  }
  return { attempt: attempts[0] ?? { nodes: [] }, works: [], doubts: [], notes: [] };
}

function whyEmpty(works: Work[], override?: Override): string {
  if (works.length > 0)
    return "It has none of this assignment's exercises. It may be for another assignment.";
  if (override?.use) return `No work has "${override.use}" in its path, as overrides.yaml asks.`;
  return "The hand-in is empty: it has no answer files.";
}

/** `submit` packs every answer, so a gap can mean that the wrong folder was handed in. */
function gaps(marks: Mark[]): string[] {
  const missing = marks.filter(({ note }) => note === "not handed in").map(({ id }) => id);
  if (marks.every(({ note }) => note === "not started" || note === "not handed in"))
    return ["No exercise was started. The wrong folder may have been handed in."];
  const more = missing.length > 5 ? ` and ${missing.length - 5} more` : "";
  return missing.length > 0
    ? [`No file was found for ${missing.slice(0, 5).join(", ")}${more}.`]
    : [];
}

function overridden(mark: Mark, points?: number): Mark {
  return points === undefined ? mark : { ...mark, points, isOverridden: true };
}
