import { existsSync } from "node:fs";
import { join } from "node:path";
import { ASSIGNMENT_FILE } from "../../course/assignment-file.ts";
import { loadCourse } from "../../course/course.ts";
import { initWorkspace } from "../../course/init.ts";
import { CONTENT_FOLDER } from "../../course/manifest.ts";
import { loadOwnContent } from "../../course/own-content.ts";
import { quoted } from "../../system/shell.ts";
import { type SelectionOptions, typedSelection } from "../selection-options.ts";
import { packageVendor } from "../vendor.ts";

export async function run(
  dir: string,
  options: SelectionOptions & { content?: string },
): Promise<void> {
  const { solutions, content } = options;
  const course =
    content === undefined ? loadCourse(join(dir, CONTENT_FOLDER)) : loadOwnContent(content);
  const { added, updated, kept, backups, toInstall } = initWorkspace(dir, {
    ...typedSelection(course, options),
    content,
    solutions,
    vendor: await packageVendor(),
  });
  console.log(`The workspace ${dir} is ready.`);
  console.log(
    `Files added: ${added.length}. Updated: ${updated.length}. Edited, and kept: ${kept.length}.`,
  );
  for (const path of backups) console.log(`A check had been edited. That copy is now ${path}`);
  if (existsSync(join(dir, ASSIGNMENT_FILE)))
    console.log(`Its points and its due date are set in ${join(dir, ASSIGNMENT_FILE)}`);
  const install = toInstall
    ? `npm install --save-dev ${quoted(`./${toInstall}`)}, and then npx mcp-workbook`
    : "npm install, and then npm start";
  console.log(`In that folder, run mcp-workbook if you have the command. Or else run ${install}`);
}
