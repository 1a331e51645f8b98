import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extract, list } from "tar";
import { PACKAGE_ROOT, portablePath } from "../course/paths.ts";
import { scratchFolder } from "../testing/index.suite.ts";

export const FIXTURES = join(PACKAGE_ROOT, "code", "released", "0.1");

/** A copy of an archive's files, which lasts for one test. */
export function unpacked(archive) {
  const cwd = scratchFolder();
  extract({ file: join(FIXTURES, `${archive}.tar.gz`), cwd, sync: true, preserveOwner: false });
  return cwd;
}

/** The text of each file in an archive, by its path. */
export function packedFiles(archive) {
  const files = new Map();
  const onReadEntry = (entry) => {
    const chunks = [];
    entry.on("data", (chunk) => chunks.push(chunk));
    entry.on("end", () => files.set(entry.path.replace("./", ""), `${Buffer.concat(chunks)}`));
  };
  list({ file: join(FIXTURES, `${archive}.tar.gz`), sync: true, onReadEntry });
  return files;
}

/** What the release printed or answered, from a JSON file in an archive. */
export function recorded(archive, name) {
  return JSON.parse(packedFiles(archive).get(name));
}

/** The order of the exercises within a lesson may change, so rows are compared by id. */
export function byId(rows) {
  return Object.fromEntries(rows.map((row) => [row.id, row]));
}

/** The text of each file under a folder, by its path from there. */
export function filesUnder(folder) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [portablePath(folder, path), readFileSync(path, "utf8")]),
  );
}
