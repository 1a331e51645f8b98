import { text } from "../mcp/server/index.ts";
import { MemoryTaskStore, Tasks } from "../mcp/tasks/index.ts";
import { ANY, newServer } from "./index.suite.ts";

/** Its tool "required" always runs as a task, and "optional" does so if the client allows it. */
export function serverWithTasks() {
  const tasks = new Tasks(new MemoryTaskStore(), { pollIntervalMs: 10 });
  const asTask = (_args, context) => tasks.start(context, async () => text("from a task"));
  return newServer({ extensions: [tasks] })
    .tool("required", ANY, asTask)
    .tool("optional", ANY, (args, context) =>
      tasks.canStart(context) ? asTask(args, context) : text("plain"),
    );
}
