import { existsSync, realpathSync } from "node:fs";
import { Checker } from "../checker/checker.ts";
import { loadCourse } from "../course/course.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { type Assignment, assignmentOfClass, exercisesSetFor } from "./assignment.ts";
import { CodeStore } from "./code-store.ts";
import { exploring, onDisk } from "./download/explorer.ts";
import { findSenders } from "./download/senders.ts";
import { ExerciseGrader } from "./exercise-grader.ts";
import type { Grade, Gradebook } from "./gradebook.ts";
import { Marker } from "./marker.ts";
import { type Override, Overrides } from "./overrides.ts";
import { feedbackFileNames } from "./results/file-names.ts";
import { Enrolment } from "./roster/enrolment.ts";
import { Roster } from "./roster/roster.ts";
import { gradeStudent } from "./student-grader.ts";
import { giveUniqueNames, type Student, surveyStudents } from "./students.ts";
import { WorkReader } from "./work-reader.ts";

export interface GradeOptions {
  out: string;
  /** By default, the one that the hand-ins name. */
  assignment?: Assignment;
  roster?: string;
  column?: string;
  /** Files and folders of the teacher's that may lie among the hand-ins. */
  ignore?: string[];
  onProgress?(done: number, total: number): void;
}

export async function gradeClass(dir: string, options: GradeOptions): Promise<Gradebook> {
  const { out, ignore = [], column = options.assignment?.column } = options;
  const roster = options.roster === undefined ? undefined : new Roster(options.roster, column);
  const whole = options.assignment?.whole ?? loadCourse();
  const overrides = new Overrides(
    out,
    whole.exercises.map(({ id }) => id),
  );
  const ignored = [out, ...ignore].filter(existsSync).map((path) => realpathSync(path));

  return exploring(async (explorer) => {
    const top = onDisk(realpathSync(dir), ignored);
    const { senders, strays } = await findSenders(explorer, top, whole.exercises);
    if (senders.length === 0) throw new UsageError(`${dir} has no hand-ins`);
    const code = new CodeStore();
    const reader = new WorkReader(options.assignment?.exercises ?? whole.exercises, code);
    const students = await surveyStudents(senders, reader);
    const assignment = options.assignment ?? assignmentOfClass(whole, students);
    reader.narrowTo(assignment.exercises);

    // An override can correct an id before the roster is read, or use a name that the roster gives.
    const early = overrides.match(students).byStudent;
    const enrolment =
      roster && new Enrolment(roster, students, (student) => early.get(student)?.id);
    giveUniqueNames(students);
    const late = overrides.match(students);
    const overrideOf = (student: Student) => late.byStudent.get(student);

    const marked = await gradeAll(
      students,
      { assignment, reader, code },
      overrideOf,
      options.onProgress,
    );
    const filled = enrolment?.fill(marked.grades);
    const notices = [
      ...strays.map((path) => `${path} belongs to no student, and was not used.`),
      ...assignmentNotices(students, assignment, options.assignment === undefined),
      ...skipNotices(marked.grades),
      ...late.notices,
      ...(filled?.notices ?? []),
    ];
    const isReturnable = students.some(({ returnMark }) => returnMark);
    return { ...marked, notices, filledRoster: filled?.text, isReturnable };
  });
}

async function gradeAll(
  students: Student[],
  { assignment, reader, code }: { assignment: Assignment; reader: WorkReader; code: CodeStore },
  overrideOf: (student: Student) => Override | undefined,
  onProgress: GradeOptions["onProgress"],
) {
  const checker = new Checker();
  const marker = new Marker(checker);
  const set = new Set(students.flatMap((student) => exercisesSetFor(student, assignment)));
  const exercises = assignment.exercises.filter((exercise) => set.has(exercise));
  const graders = new Map(
    exercises.map((each) => [each, new ExerciseGrader(each, assignment, marker, code)]),
  );
  const grading = { assignment, graders, reader };
  const fileNames = feedbackFileNames(students);
  const grades: Grade[] = [];
  const queue = students.entries();
  let done = 0;
  onProgress?.(0, students.length);
  // As many students at a time as there are checkers, so that memory does not grow with the class.
  async function work(): Promise<void> {
    for (const [row, student] of queue) {
      const grade = await gradeStudent(student, row, grading, overrideOf(student));
      grades[row] = { ...grade, feedbackFile: fileNames[row] ?? "" };
      onProgress?.(++done, students.length);
    }
  }
  await Promise.all(Array.from({ length: checker.size }, work)).finally(() => checker.close());
  const leads = [...graders.values()].flatMap(({ likeness }) => likeness.leads());
  return { exercises, grades, leads, code, runs: marker.runs };
}

function assignmentNotices(
  students: Student[],
  assignment: Assignment,
  isInferred: boolean,
): string[] {
  const notices: string[] = [];
  if (isInferred && students.every(({ selections }) => selections.length === 0))
    notices.push(
      "No hand-in names its assignment, so the whole course was graded. To grade a part, use --assignment or --lessons.",
    );

  const known = new Set(assignment.whole.exercises.map(({ id }) => id));
  const unknown = new Set(
    students.flatMap(({ exerciseIds }) => [...exerciseIds].filter((id) => !known.has(id))),
  );
  if (unknown.size > 0)
    notices.push(
      `These exercises are not known, and were not graded: ${[...unknown].slice(0, 20).join(", ")}. If they are your own, use --assignment.`,
    );

  const withWork = students.filter(({ exerciseIds }) => exerciseIds.size > 0);
  const fewer = withWork.filter(
    (student) => exercisesSetFor(student, assignment).length < assignment.exercises.length,
  );
  if (fewer.length > 0 && fewer.length < withWork.length)
    notices.push(
      `These hand-ins look like those of an earlier release, so its fewer exercises were graded: ${fewer.map(({ name }) => name).join(", ")}. To grade all alike, use --assignment.`,
    );
  return notices;
}

function skipNotices(grades: Grade[]): string[] {
  const skipped = grades.flatMap(({ exercises }) =>
    exercises.filter(({ status }) => status === "skipped"),
  );
  return [
    ...new Set(
      skipped.map(
        ({ id, message }) =>
          `${id} is skipped, and left out of the points. ${message?.split("\n")[0]}`,
      ),
    ),
  ];
}
