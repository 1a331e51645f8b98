import { dirname, join } from "node:path";
import { build } from "esbuild";
import { PACKAGE_ROOT } from "../course/paths.ts";

/** The command for a TypeScript program that a test starts often. It starts faster than with tsx. */
export async function bundledCommand(file) {
  const outfile = join(dirname(file), "bundled.mjs");
  const fromWorkbook = {
    name: "mcp-workbook",
    setup: ({ onResolve, resolve }) =>
      onResolve({ filter: /^mcp-workbook\// }, ({ path, kind, pluginData }) =>
        pluginData
          ? undefined
          : resolve(path, { kind, resolveDir: PACKAGE_ROOT, pluginData: "again" }),
      ),
  };
  await build({
    entryPoints: [file],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    // For the CommonJS packages in it.
    banner: {
      js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);',
    },
    plugins: [fromWorkbook],
  });
  return [process.execPath, outfile];
}
