// The test file that every worker runs. It loads the library, and then waits to be told which
// checks to import. So the slow part of a run happens before the save, in a process that has
// never seen the learner's code.
import { once } from "node:events";
import { afterAll } from "vitest";
import "./harness/index.ts";
import { guardProcess, report } from "./guards.ts";

const assertNoChildren = guardProcess();

if (process.env.MCP_WORKBOOK_WARM_UP) await import("./warm-up.ts");

const [order] = await once(process.stdin, "data");
report({ workbook: "started" });
afterAll(assertNoChildren);
await import(/* @vite-ignore */ String(order));
