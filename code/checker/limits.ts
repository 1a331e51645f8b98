/** What learner code may use. Each is far above what a solution needs. */
export const RUN_LIMITS = {
  answerBytes: 1024 * 1024,
  checkMs: 5_000,
  runMs: 11_000,
  memoryBytes: 1024 * 1024 * 1024,
  outputBytes: 1024 * 1024,
};

/** What a worker tells the checker, beside vitest's own messages. */
export type WorkerEvent =
  | { workbook: "started" }
  | { workbook: "exit"; code: unknown }
  | { workbook: "child"; pid: number; running: boolean };

export const OUT_OF_MEMORY = "mcp-workbook: out of memory";
