// Loading hundreds of TypeScript files takes most of a second. Loading one bundle does not.
// This is plain JavaScript, because it runs before anything can load TypeScript.
import { createRequire } from "node:module";

// An `import` of node:fs would load its promises and streams too, on every start.
const require = createRequire(import.meta.url);
const fs = require("node:fs");
const { join, resolve } = require("node:path");

export const ROOT = require("node:url").fileURLToPath(new URL("../../", import.meta.url));
const KEEP_OLD_MS = 7 * 24 * 60 * 60 * 1000;

/** With this export condition, `mcp-workbook/...` is the TypeScript source in an installed copy too. */
export const SOURCE_CONDITION = "mcp-workbook-source";

/** The second is for a copy that the user cannot write to, such as one installed for all users. */
function* caches() {
  yield join(ROOT, "node_modules", ".cache", "mcp-workbook");
  const home = process.env.XDG_CACHE_HOME || join(require("node:os").homedir(), ".cache");
  yield join(home, "mcp-workbook", ROOT.replace(/\W+/g, "-"));
}

export async function cachedBundle(name, options, { finish, alsoUses = [] } = {}) {
  // V8's compiled code is good for one version of Node only.
  const recordName = `${name}-${process.version}.json`;
  const key = JSON.stringify([ROOT, options]);
  for (const cache of caches()) {
    const known = readRecord(join(cache, recordName));
    const isFresh = known?.key === key && known.inputs.every(([path, was]) => stamp(path) === was);
    if (isFresh && fs.existsSync(join(cache, known.folder))) return join(cache, known.folder);
  }

  const { cache, folder } = newFolder(name);
  const startedAt = fs.statSync(folder).ctimeMs;
  const paths = [...(await bundleInto(folder, options)), ...alsoUses];
  const inputs = paths.map((path) => [path, stamp(path)]);
  await finish?.(folder);
  // A file that was saved during the build may be missing from it.
  if (!cache || paths.some((path) => fs.statSync(path).ctimeMs > startedAt)) return folder;
  try {
    const record = { key, folder: folder.slice(cache.length + 1), inputs };
    require("write-file-atomic").sync(join(cache, recordName), JSON.stringify(record));
    removeOld(cache, name);
  } catch {
    // Windows refuses while another process reads the record. The next start builds again.
  }
  return folder;
}

/** Where no cache can be written, the bundle lasts as long as this process. */
function newFolder(name) {
  for (const cache of caches()) {
    try {
      fs.mkdirSync(cache, { recursive: true });
      const folder = fs.mkdtempSync(join(cache, `${name}-`));
      fs.chmodSync(folder, 0o755);
      return { cache, folder };
    } catch {}
  }
  const prefix = join(require("node:os").tmpdir(), "mcp-workbook-");
  const folder = fs.realpathSync.native(fs.mkdtempSync(prefix));
  process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  return { folder };
}

/** Gives the files whose change makes the bundle old. For a package, that is its package.json. */
export async function bundleInto(folder, options) {
  const { metafile } = await require("esbuild").build({
    absWorkingDir: ROOT,
    outdir: folder,
    bundle: true,
    platform: "node",
    target: "node20.19",
    metafile: true,
    logLevel: "silent",
    // Every path in the workbook is found from this one file.
    define: {
      "import.meta.url": JSON.stringify(new URL("../course/paths.ts", import.meta.url).href),
    },
    ...options,
    conditions: [SOURCE_CONDITION, ...(options.conditions ?? [])],
  });
  const inputs = Object.keys(metafile.inputs).map((input) =>
    input.startsWith("code/")
      ? resolve(ROOT, input)
      : resolve(ROOT, input).replace(
          /^(.*node_modules[\\/](@[^\\/]+.)?[^\\/]+.).*/,
          "$1package.json",
        ),
  );
  const own = [join(ROOT, "package.json"), join(ROOT, "code", "bundle", "cached-bundle.js")];
  return [...new Set([...own, ...inputs])].filter((path) => fs.existsSync(path));
}

/** ASCII loads several times as fast. esbuild escapes strings, but not patterns or tagged templates. */
export function makeAscii(path) {
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  fs.writeFileSync(path, fs.readFileSync(path, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}

function readRecord(path) {
  try {
    return JSON.parse(fs.readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

/** npm gives every file that it installs the same mtime, so this uses the ctime. */
function stamp(path) {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  return `${stats?.size} ${stats?.ctimeMs}`;
}

/** A recent bundle stays, because a tutor that is still open may be using it. */
function removeOld(cache, name) {
  for (const entry of fs.readdirSync(cache).filter((each) => each.startsWith(`${name}-`))) {
    const path = join(cache, entry);
    if (Date.now() - fs.statSync(path).mtimeMs > KEEP_OLD_MS) fs.rmSync(path, { recursive: true });
  }
}
