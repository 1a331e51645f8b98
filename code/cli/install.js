// Plain JavaScript with no imports from npm, because it runs before there are any.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

export function installIfNeeded(root) {
  const has = (path) => existsSync(new URL(path, root));
  // npm and pnpm write these last, so an install that was cut short is done again.
  const isInstalled = has("node_modules/.package-lock.json") || has("node_modules/.modules.yaml");
  if (isInstalled || !has("package-lock.json")) return;

  console.error("Installing dependencies. This happens once.");
  const { spawnSync } = createRequire(import.meta.url)("node:child_process");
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
