// The test file that every worker runs. It loads the library, and then waits to be told which
// checks to import. So the slow part of a run happens before the save, in a process that has
// never seen the learner's code.
import { afterAll } from "vitest";
import "./harness/index.ts";
import { report } from "./channel.ts";
import { disarm, exitWithParent, guardProcess } from "./guards.ts";
import { waitForOrder } from "./harness/host.ts";

const assertNoChildren = guardProcess();

if (process.env.MCP_WORKBOOK_STANDBY) {
  exitWithParent();
  await import("./warm-up.ts");
}

const { run, isConfined } = await waitForOrder();
if (isConfined) disarm();
report({ workbook: "started" });
afterAll(assertNoChildren);
await import(/* @vite-ignore */ run);
