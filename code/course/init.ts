import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { UsageError } from "../terminal/usage-error.ts";
import { updateAssignmentFile } from "./assignment-file.ts";
import { backUp } from "./backup.ts";
import { CHECK_FILE, loadCourse } from "./course.ts";
import { readTextIfPresent } from "./files.ts";
import { CONTENT_FOLDER, digest, MANIFEST_FILE, type Manifest, readManifest } from "./manifest.ts";
import { PACKAGE_ROOT, portablePath } from "./paths.ts";
import { type Selection, selected, union, withOwnContent } from "./selection.ts";
import { workspaceFiles } from "./workspace-files.ts";

export interface InitReport {
  added: string[];
  updated: string[];
  /** Files that the user has changed, and that were left alone. */
  kept: string[];
  /** Copies of edited checks, which were brought up to date all the same. */
  backups: string[];
  /** Where the package is, if the folder has a package.json that does not name it. */
  toInstall?: string;
}

export interface InitOptions extends Selection {
  /** A folder with a teacher's own lessons and exercises. */
  content?: string;
  solutions?: boolean;
  /** Puts a copy of the package in the workspace, and gives its path from there. */
  vendor?(root: string, hasSolutions: boolean): string;
}

/** Makes a workspace, or brings one up to date. A selection adds to an earlier assignment. */
export function initWorkspace(folder: string, options: InitOptions = {}): InitReport {
  const { content, vendor } = options;
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new UsageError(`${folder} is a file. A workspace needs a folder.`);
  }
  mkdirSync(folder, { recursive: true });
  const root = realpathSync(folder);
  if (root === realpathSync(PACKAGE_ROOT)) {
    throw new UsageError("That is the workbook itself, which is a workspace already.");
  }
  const earlier = readManifest(root);
  if (options.solutions === false && earlier && earlier.solutions !== false) {
    throw new UsageError(
      `${folder} has had the solutions, and a copy could stay behind. Use a new folder.`,
    );
  }
  const hasSolutions = options.solutions !== false && earlier?.solutions !== false;
  const whole = loadCourse(content ?? join(root, CONTENT_FOLDER));
  const asked = options.lessons || !earlier ? options : earlier;
  const added = content === undefined ? asked : withOwnContent(whole, asked);
  const selection = union(whole, earlier ?? added, added);
  const manifest: Manifest = {
    version: 1,
    ...selection,
    solutions: hasSolutions ? undefined : false,
    written: { ...earlier?.written },
  };
  const report: InitReport = { added: [], updated: [], kept: [], backups: [] };

  const course = selected(whole, selection);
  const before = course.exercises.filter(({ folder }) =>
    existsSync(join(root, "exercises", folder)),
  );
  const packagePath = vendor?.(root, hasSolutions) ?? portablePath(root, PACKAGE_ROOT);
  const files = workspaceFiles(course, packagePath, hasSolutions);
  const ownPackage = readTextIfPresent(join(root, "package.json"));
  if (ownPackage !== undefined && !ownPackage.includes('"mcp-workbook":')) {
    report.toInstall = packagePath;
    // That package may be CommonJS. These tell an editor that our files are not.
    for (const part of ["exercises", "lessons", "outputs"])
      files.set(`${part}/package.json`, '{ "type": "module" }\n');
  }
  for (const [name, text] of files) {
    const path = join(root, name);
    const present = readTextIfPresent(path);
    if (present !== undefined && present !== text && digest(present) !== manifest.written[name]) {
      if (!name.endsWith(CHECK_FILE)) {
        report.kept.push(name);
        continue;
      }
      report.backups.push(backUp(root, path) ?? path);
    }
    manifest.written[name] = digest(text);
    if (present === text) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, text, { fsync: false });
    (present === undefined ? report.added : report.updated).push(name);
  }
  if (selection.lessons || content !== undefined || !hasSolutions)
    updateAssignmentFile(root, course, before, content);
  writeFileAtomic.sync(join(root, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
  return report;
}
