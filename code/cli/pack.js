// npm runs this around `npm pack`, and when it installs the workbook from a git URL.
import { existsSync, realpathSync } from "node:fs";
import { sep } from "node:path";
import { ROOT } from "../bundle/cached-bundle.js";
import { installIfNeeded } from "./install.js";

const { npm_lifecycle_event: event, npm_config_cache: npmCache } = process.env;

// For a git URL, npm runs only "prepare", in a checkout inside its cache. It also runs that script
// after each install in a clone, and a clone has to go on exporting its source.
if (event !== "prepare" || isIn(npmCache)) {
  installIfNeeded(new URL("../../", import.meta.url));
  const { tsImport } = await import("tsx/esm/api");
  const packing = await tsImport("../bundle/compile-package.ts", import.meta.url);
  if (event !== "postpack") packing.addCompiled(ROOT, await packing.compilePackage());
  // An installed copy has no lock file, and stays compiled.
  else if (existsSync(`${ROOT}package-lock.json`)) packing.removeCompiled(ROOT);
}

function isIn(folder) {
  return existsSync(folder ?? "") && ROOT.startsWith(realpathSync(folder) + sep);
}
