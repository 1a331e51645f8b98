// Plain JavaScript with no imports from npm, so that `npm start` works on a fresh clone.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("../../", import.meta.url);
const has = (path) => existsSync(new URL(path, root));

// npm writes its hidden lock file last, so an install that was cut short is done again.
if (
  has("package-lock.json") &&
  !has("node_modules/.package-lock.json") &&
  !has("node_modules/.modules.yaml")
) {
  console.error("Installing the workbook's dependencies. This happens once.");
  const { status } = spawnSync("npm ci --ignore-scripts --include=dev --no-audit --no-fund", {
    cwd: fileURLToPath(root),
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
