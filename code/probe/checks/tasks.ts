import { randomUUID } from "node:crypto";
import { ErrorCode, isObject, type JsonObject, MetaKey } from "../../mcp/protocol/index.ts";
import { pause } from "../../mcp/protocol/timers.ts";
import {
  declaresTasks,
  isTerminal,
  TASK_STATUSES,
  TASKS_EXTENSION,
  type Task,
} from "../../mcp/tasks/task.ts";
import type { Attempt, Connection } from "../connection.ts";
import {
  expectError,
  failUnless,
  fieldsOf,
  isText,
  skipIfBlocked,
  skipUnless,
} from "../outcome.ts";
import type { Checks, Survey } from "../survey.ts";

export const DECLARED = {
  _meta: { [MetaKey.clientCapabilities]: { extensions: { [TASKS_EXTENSION]: {} } } },
};

const METHODS = ["tasks/get", "tasks/update", "tasks/cancel"];
const PAYLOADS: Record<string, string> = {
  input_required: "inputRequests",
  completed: "result",
  failed: "error",
};

/** Polls the task that the named tool started. One that does not end in time is cancelled. */
export async function pollTask(
  connection: Connection,
  created: Attempt,
  waitMs: number,
): Promise<Attempt[]> {
  const about = { ...DECLARED, taskId: created.result?.taskId };
  const deadline = performance.now() + waitMs;
  const polls: Attempt[] = [];
  for (;;) {
    const poll = await connection.ask("tasks/get", about);
    polls.push(poll);
    if (!poll.result || isTerminal(poll.result as unknown as Task)) return polls;
    const intervalMs = Math.max(100, Number(poll.result.pollIntervalMs) || 500);
    if (poll.result.status !== "working" || performance.now() + intervalMs > deadline) break;
    await pause(intervalMs);
  }
  await connection.ask("tasks/cancel", about);
  return polls;
}

function unknownTask({ capabilities }: Survey): JsonObject {
  skipUnless(declaresTasks(capabilities), "The server does not declare the Tasks extension.");
  return { taskId: randomUUID(), inputResponses: {} };
}

function startedTask({ call }: Survey) {
  skipUnless(call?.polls, "No task was started. That needs a --tool that runs as a task.");
  return { created: call.attempt, polls: call.polls };
}

export const TASK_CHECKS: Checks = {
  "TASK-1"({ log, call }) {
    const wrong = log.find(
      (each) => each.result?.resultType === "task" && !(each === call?.attempt && call.polls),
    );
    failUnless(!wrong, "A task came for a request that cannot have one.", wrong);
  },

  async "TASK-2"(survey) {
    const params = unknownTask(survey);
    for (const method of METHODS) {
      const attempt = await survey.connection.ask(method, params);
      expectError(attempt, `${method} without the extension`, [
        ErrorCode.MissingRequiredClientCapability,
      ]);
    }
  },

  "TASK-3"(survey) {
    const [first] = startedTask(survey).polls;
    if (first) skipIfBlocked(first);
    failUnless(
      first?.result,
      "tasks/get did not find the task that had just been returned.",
      first,
    );
  },

  "TASK-4"(survey) {
    const { created, polls } = startedTask(survey);
    for (const attempt of [created, ...polls.filter(({ result }) => result)]) {
      const task = fieldsOf(attempt.result);
      const isTime = (value: unknown): boolean => isText(value) && !Number.isNaN(Date.parse(value));
      const isWhole =
        isText(task.taskId) &&
        TASK_STATUSES.includes(task.status as never) &&
        [task.createdAt, task.lastUpdatedAt].every(isTime) &&
        (task.ttlMs === null || Number.isInteger(task.ttlMs));
      failUnless(
        isWhole,
        "The task lacks a valid taskId, status, createdAt, lastUpdatedAt or ttlMs.",
        attempt,
      );
      const payload = attempt === created ? undefined : PAYLOADS[String(task.status)];
      failUnless(
        !payload || isObject(task[payload]),
        `A task that is ${task.status} has no ${payload}.`,
        attempt,
      );
    }
  },

  async "TASK-5"(survey) {
    const attempt = await survey.connection.ask("tasks/get", {
      ...unknownTask(survey),
      ...DECLARED,
    });
    expectError(attempt, "An unknown task", [ErrorCode.InvalidParams]);
  },
};
