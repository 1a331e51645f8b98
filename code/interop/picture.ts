// Usage: npm run picture. Redraws docs/tutor.svg from a real run of the tutor.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findExercise } from "../course/find.ts";
import { initWorkspace } from "../course/init.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { versionsOf } from "../course/regions.ts";
import { Workspace } from "../course/workspace.ts";
import { temporaryFolder } from "../system/folders.ts";
import { html } from "../terminal/html.ts";
import { Terminal } from "./terminal.ts";

const [COLUMNS, ROWS, CELL, LINE] = [88, 28, 8.4, 18];
const FILLS: Record<string, string> = {
  31: "#ff7b72",
  32: "#56d364",
  33: "#e3b341",
  36: "#79c0ff",
};

async function capture(): Promise<string> {
  const root = temporaryFolder();
  initWorkspace(root);
  const workspace = new Workspace(root);
  const exercise = findExercise(workspace.course, "subtract-tool");
  for (const { id } of workspace.course.exercises.slice(0, 3))
    workspace.progress.set("exercise", id, "passed");
  workspace.progress.set("position", "tutor", `exercise ${exercise.id}`);
  const terminal = new Terminal(root, { columns: COLUMNS, rows: ROWS });
  terminal.type(`'${process.execPath}' '${join(PACKAGE_ROOT, "code", "cli", "bin.js")}'`);
  await terminal.shows("subtract-tool failed");
  writeFileSync(
    workspace.answerPath(exercise),
    versionsOf(exercise).solution.replace("a - b", "b - a"),
  );
  await terminal.shows("9 minus 4");
  const screen = terminal.screen(true);
  terminal.close();
  return screen;
}

let style = { fill: "", bold: false, dim: false };
const rows = (await capture())
  .split("\n")
  .slice(0, ROWS)
  .map((line, row) => {
    let column = 0;
    const spans = line.split("\x1b").flatMap((part, index) => {
      const [, codes = "", text = ""] =
        index === 0 ? ["", "", part] : (/^\[([\d;]*)m(.*)/.exec(part) ?? []);
      for (const code of index === 0 ? [] : codes.split(";")) {
        if (code === "0" || code === "") style = { fill: "", bold: false, dim: false };
        else if (code === "1" || code === "2") style[code === "1" ? "bold" : "dim"] = true;
        else if (code.startsWith("3")) style.fill = FILLS[code] ?? "";
      }
      const x = (12 + column * CELL).toFixed(1);
      column += text.length;
      const fill = style.fill || (style.dim ? "#8b949e" : "#e6edf3");
      return text
        ? html`<text x="${x}" y="${24 + row * LINE}" textLength="${(text.length * CELL).toFixed(1)}" fill="${fill}" font-weight="${style.bold ? 700 : 400}">${text.replaceAll(" ", "\u00a0")}</text>`
        : [];
    });
    return html`${spans}\n`;
  });

const [width, height] = [Math.ceil(COLUMNS * CELL) + 24, ROWS * LINE + 20];
const svg = html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="ui-monospace, Menlo, Consolas, monospace" font-size="14">
<title>The tutor, showing a failed check with its rule, its lesson and the exchange</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${rows}</svg>\n`;
writeFileSync(join(PACKAGE_ROOT, "docs", "tutor.svg"), svg.text);
