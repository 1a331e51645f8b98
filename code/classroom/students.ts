import type { Facts } from "../course/facts.ts";
import type { Selection } from "../course/selection.ts";
import type { Sender } from "./download/senders.ts";
import type { WorkReader } from "./work-reader.ts";

/** A sender, with what the hand-ins themselves say. */
export interface Student extends Sender {
  /** The name that the platform or the file gives. */
  senderName: string;
  /** What the student told `submit`, which nothing verifies. */
  claimed: Facts["student"];
  madeAt?: string;
  /** The assignment that each of the workspaces was made for. */
  selections: Selection[];
  exerciseIds: Set<string>;
  notes: string[];
}

/** What `submit` calls its archive, and what a drive makes of a second one. */
const NAMELESS = /^hand-in( ?\(\d+\)|[ _-]\d+| copy.*)?$/i;

export async function surveyStudents(senders: Sender[], reader: WorkReader): Promise<Student[]> {
  const students: Student[] = [];
  for (const sender of senders) students.push(await survey(sender, reader));
  return withRepeatsJoined(students);
}

async function survey(sender: Sender, reader: WorkReader): Promise<Student> {
  const student: Student = {
    ...sender,
    senderName: sender.name,
    claimed: {},
    selections: [],
    exerciseIds: new Set(),
    notes: [...(sender.notes ?? [])],
  };
  for (const attempt of sender.attempts) {
    const { works } = await reader.read(attempt);
    for (const { selection, madeAt, claimed, exerciseIds } of works) {
      if (selection) student.selections.push(selection);
      student.madeAt ??= madeAt;
      student.claimed = claimed ?? student.claimed;
      for (const id of exerciseIds) student.exerciseIds.add(id);
    }
    if (works.length > 0) break;
  }
  const [name, id] = [student.claimed.name, student.claimed.id].map(
    (text) => text?.slice(0, 200) || undefined,
  );
  student.claimed = { name, id };
  // A platform knows who signed in, so its name and id are used instead of the student's claim.
  if (!sender.platform) Object.assign(student, { name: name ?? sender.name, id: id ?? sender.id });
  if (NAMELESS.test(student.name) && !student.id)
    student.notes.push(
      "Nothing says whose work this is. The student can run submit again with --name and --id.",
    );
  return student;
}

/** Nameless files that claim one identity are one student's attempts. Named files stay apart. */
function withRepeatsJoined(students: Student[]): Student[] {
  const groups = new Map<unknown, Student[]>();
  for (const student of students) {
    const { name, id } = student.claimed;
    const isJoined = !student.platform && NAMELESS.test(student.senderName) && (name ?? id);
    const key = isJoined ? JSON.stringify([name, id]).toLowerCase() : student;
    if (!groups.get(key)?.push(student)) groups.set(key, [student]);
  }
  return [...groups.values()].flatMap((group) => {
    const [last, ...earlier] = group.sort((a, b) => (`${a.madeAt}` < `${b.madeAt}` ? 1 : -1));
    if (last && earlier.length > 0) {
      last.attempts = group.flatMap(({ attempts }) => attempts);
      const paths = last.attempts.map(({ nodes }) => nodes[0]?.path).join(", ");
      last.notes.push(
        `These all carry this student's name: ${paths}. The one that was made last comes first.`,
      );
    }
    return last ?? [];
  });
}

/** Two students of one name are both kept, the second as "NAME (2)". */
export function giveUniqueNames(students: Student[]): void {
  const given = new Set(students.map(({ name }) => name.toLowerCase()));
  const copies = new Map<string, number>();
  for (const student of students) {
    const key = student.name.toLowerCase();
    let copy = (copies.get(key) ?? 0) + 1;
    while (copy > 1 && given.has(`${key} (${copy})`)) copy++;
    copies.set(key, copy);
    if (copy === 1) continue;
    student.notes.push("Another row has the same name. Check that they are two people.");
    student.name += ` (${copy})`;
  }
}
