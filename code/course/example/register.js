import { register } from "node:module";
import { pathToFileURL } from "node:url";
import { register as registerTsx } from "tsx/esm/api";

// A reader such as `head` may leave early.
process.stdout.on("error", () => process.exit());
registerTsx();
register("./resolve.js", import.meta.url);

const { libraryBundle } = await import("../../bundle/library.ts");
const data = pathToFileURL(await libraryBundle()).href;
register("./resolve-library.js", import.meta.url, { data });
