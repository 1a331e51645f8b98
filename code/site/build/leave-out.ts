import type { Plugin } from "esbuild";
import { LEFT_OUT_STATUS } from "../worker/left-out.ts";

const EXIT = `process.exit(${LEFT_OUT_STATUS})`;
/** A `require` runs when its module is needed. An `import` runs at the start, so it ends nothing yet. */
const STAND_INS = {
  required: EXIT,
  imported: `const exit = () => ${EXIT};
    module.exports = Object.setPrototypeOf(exit, new Proxy({}, { get: exit }));
    Object.defineProperty(exit, "__esModule", { value: false });`,
};

/** Leaves modules out of a bundle. Code that goes on to use one exits with LEFT_OUT_STATUS. */
export function leaveOut(specifiers: RegExp, importers = /./): Plugin {
  return {
    name: "leave-out",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: specifiers }, ({ importer, kind }) =>
        importers.test(importer)
          ? { namespace: "left-out", path: kind === "import-statement" ? "imported" : "required" }
          : undefined,
      );
      onLoad({ namespace: "left-out", filter: /./ }, ({ path }) => ({
        contents: STAND_INS[path as keyof typeof STAND_INS],
      }));
    },
  };
}
