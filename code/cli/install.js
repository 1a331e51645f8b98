// Plain JavaScript with no imports from npm, because it runs before there are any.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require("node:fs");

// npm writes this last, so an install that was cut short is done again.
const INSTALLED = "node_modules/.package-lock.json";

function packagesIn(root, lockFile) {
  const url = new URL(lockFile, root);
  return existsSync(url) ? JSON.parse(readFileSync(url, "utf8")).packages : undefined;
}

/** Whether npm has to install: on a fresh clone, or after a pull that changed the dependencies. */
export function needsInstall(root, { withTools = false } = {}) {
  const locked = packagesIn(root, "package-lock.json");
  if (!locked || existsSync(new URL("node_modules/.modules.yaml", root))) return false;
  const installed = packagesIn(root, INSTALLED);
  if (!installed) return true;
  return Object.entries(locked).some(([path, { version, dev, optional, devOptional }]) => {
    const mayBeAbsent = path === "" || (dev && !withTools) || optional || devOptional;
    return installed[path] ? installed[path].version !== version : !mayBeAbsent;
  });
}

export function installIfNeeded(root, { withTools = false } = {}) {
  if (!needsInstall(root, { withTools })) return;

  const hadTools = Object.values(packagesIn(root, INSTALLED) ?? {}).some(({ dev }) => dev);
  const tools = withTools || hadTools ? "--include=dev" : "--omit=dev";
  console.error("Installing dependencies. This happens once.");
  const { spawnSync } = require("node:child_process");
  const { status } = spawnSync(`npm ci --ignore-scripts ${tools} --no-audit --no-fund`, {
    cwd: root,
    shell: true,
    // stdout belongs to the command, which may be printing JSON.
    stdio: ["ignore", 2, 2],
    env: { ...process.env, npm_config_loglevel: "error" },
  });
  if (status !== 0) {
    console.error("The install failed. Run npm ci to see why.");
    process.exit(1);
  }
}
