import { createWriteStream, existsSync, mkdirSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { renameWhenFree } from "../../system/folders.ts";
import type { Gradebook } from "../gradebook.ts";
import { OVERRIDES_FILE, OVERRIDES_TEMPLATE } from "../overrides.ts";
import { gradesCsv } from "./csv.ts";
import { feedbackText } from "./feedback.ts";
import { reportHtml } from "./report.ts";

const RESULTS = [
  "grades.csv",
  "grades.json",
  "gradebook.csv",
  "report.html",
  "feedback",
  "feedback.zip",
];

/** Returns the folder that earlier results were moved to: the teacher may have edited them. */
export async function writeResults(gradebook: Gradebook, out: string): Promise<string | undefined> {
  const { grades, filledRoster, isReturnable } = gradebook;
  const earlier = await setAside(out);
  mkdirSync(join(out, "feedback"), { recursive: true });
  await writeFile(join(out, "grades.csv"), gradesCsv(gradebook));
  await writeFile(join(out, "grades.json"), gradesJson(gradebook));
  await writeFile(join(out, "report.html"), reportHtml(gradebook));
  gradebook.code.discard();
  if (filledRoster !== undefined) await writeFile(join(out, "gradebook.csv"), filledRoster);
  if (!existsSync(join(out, OVERRIDES_FILE)))
    await writeFile(join(out, OVERRIDES_FILE), OVERRIDES_TEMPLATE);
  for (const grade of grades)
    await writeFile(join(out, "feedback", grade.feedbackFile), feedbackText(grade));
  if (isReturnable) {
    const zip = new ZipFile();
    for (const { feedbackFile } of grades)
      zip.addFile(join(out, "feedback", feedbackFile), feedbackFile);
    zip.end();
    await pipeline(zip.outputStream, createWriteStream(join(out, "feedback.zip")));
  }
  return earlier;
}

function* gradesJson({ grades }: Gradebook): Generator<string> {
  for (const [index, grade] of grades.entries()) {
    const exercises = grade.exercises.map((mark) => ({ ...mark, code: undefined }));
    yield `${index === 0 ? "[" : ","}\n${JSON.stringify({ ...grade, exercises })}`;
  }
  yield "\n]\n";
}

async function setAside(out: string): Promise<string | undefined> {
  const present = RESULTS.filter((name) => existsSync(join(out, name)));
  if (present.length === 0) return undefined;
  let number = 1;
  while (existsSync(join(out, `earlier-${number}`))) number += 1;
  const folder = join(out, `earlier-${number}`);
  mkdirSync(folder);
  for (const name of present) await renameWhenFree(join(out, name), join(folder, name));
  return folder;
}
