import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assignmentInFolder } from "../classroom/assignment.ts";
import { initWorkspace } from "../course/init.ts";
import { readManifest } from "../course/manifest.ts";
import { portablePath } from "../course/paths.ts";
import { Workspace } from "../course/workspace.ts";
import { scratchFolder } from "../testing/index.suite.ts";
import { byId, filesUnder, recorded, unpacked } from "./fixtures.suite.ts";

function listed(root) {
  const workspace = new Workspace(root);
  return workspace.course.exercises.map((exercise) => ({
    id: exercise.id,
    lesson: exercise.lesson.folder,
    status: workspace.statusOf(exercise),
    file: portablePath(root, workspace.answerPath(exercise)),
  }));
}

const pick = (files, isPicked) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => isPicked(path)));

describe.each(["course", "assignment"])("a workspace of release 0.1, for the %s", (archive) => {
  const rows = recorded(archive, "list.json").map(({ title, solution, ...row }) => row);

  test("opens with the same exercises and all its progress, and is not changed", () => {
    const root = join(unpacked(archive), "workspace");
    const before = filesUnder(root);
    expect(byId(listed(root))).toEqual(byId(rows));

    const workspace = new Workspace(root);
    const { progress, course } = workspace;
    const facts = Object.entries(before).filter(([path]) => path.includes("/progress/"));
    const kinds = new Set();
    for (const [path, text] of facts) {
      const [kind, id] = path.split("/").at(-1).split(".");
      kinds.add(kind);
      expect(progress.get(kind, id), path).toEqual(JSON.parse(text).value);
    }
    expect([...kinds].sort()).toEqual(["exercise", "hints", "position", "quiz", "solutionSeen"]);
    const subtract = course.exercises.find(({ id }) => id === "subtract-tool");
    expect(workspace.hintsShown(subtract)).toHaveLength(2);
    expect(filesUnder(root)).toEqual(before);
  });

  test("is brought up to date by init, which keeps the answers, progress and backups", () => {
    const root = join(unpacked(archive), "workspace");
    const before = filesUnder(root);
    const edited = rows
      .filter(({ id, status }) => status === "passed" || id === "subtract-tool")
      .map(({ file }) => file);
    const { kept, backups } = initWorkspace(root);
    expect([kept.sort(), backups]).toEqual([edited.sort(), []]);

    const isLearners = (path) => edited.includes(path) || path.startsWith(".mcp-workbook/");
    const after = filesUnder(root);
    expect(pick(after, isLearners)).toEqual(pick(before, isLearners));
    expect(listed(root)).toEqual(expect.arrayContaining(rows));

    const fresh = scratchFolder();
    initWorkspace(fresh, { lessons: JSON.parse(before["mcp-workbook.json"]).lessons });
    const isContent = (path) => /^(exercises|lessons)\//.test(path) && !isLearners(path);
    expect(pick(after, isContent)).toEqual(pick(filesUnder(fresh), isContent));
  });
});

test("a teacher's assignment of release 0.1 grades what it set, however init is run again", () => {
  const root = join(unpacked("assignment"), "workspace");
  const set = recorded("assignment", "list.json").map(({ id }) => id);
  const { lessons } = readManifest(root);
  const graded = () => assignmentInFolder(root).exercises.map(({ id }) => id);
  expect(graded()).toEqual(set);
  expect(initWorkspace(root, { lessons }).ungraded).toContain("first-server");
  expect(graded()).toEqual(set);
  initWorkspace(root, { lessons: ["multi-round-trip"] });
  expect(graded()).toEqual(expect.arrayContaining([...set, "ask-once"]));
  expect(graded()).not.toContain("first-server");
});
