import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { scratchFolder } from "../testing/index.suite.ts";
import { run } from "./npm.ts";

const GIT_URL = ["--allow-git=all", `git+${pathToFileURL(PACKAGE_ROOT)}`];

const ROUTES = {
  async tarball() {
    const folder = scratchFolder();
    await run(PACKAGE_ROOT, "npm", "pack", "--no-ignore-scripts", "--pack-destination", folder);
    return readdirSync(folder).map((name) => join(folder, name));
  },
  "git URL": () => ["--no-ignore-scripts", ...GIT_URL],
  "git URL with scripts off": () => GIT_URL,
};

/** Gives a new project that has this package installed. A git URL has only what is committed. */
export async function installedFrom(route) {
  const home = scratchFolder({ "package.json": "{}" });
  await run(home, "npm", "install", "--no-audit", "--prefer-offline", ...(await ROUTES[route]()));
  return home;
}
