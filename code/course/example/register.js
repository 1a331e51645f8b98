import { register } from "node:module";
import { register as registerTsx } from "tsx/esm/api";

// A reader such as `head` may leave early.
process.stdout.on("error", () => process.exit());
registerTsx();
register("./resolve.js", import.meta.url);
