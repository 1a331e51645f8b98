/** What learner code may use. Each is far above what a solution needs. */
export const RUN_LIMITS = {
  answerBytes: 1024 * 1024,
  checkMs: 5_000,
  runMs: 11_000,
  memoryBytes: 1024 * 1024 * 1024,
  outputBytes: 1024 * 1024,
};
