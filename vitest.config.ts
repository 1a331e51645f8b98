import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Some checks run the answer as a program, so vitest sees no import of it.
    watchTriggerPatterns: [
      {
        pattern: /(exercises\/[^/]+)\/[^/]+$/,
        testsToRun: (_file, [, dir]) => `${dir}/check.test.ts`,
      },
    ],
    projects: [
      // The workbook's own tests. They never read the learner's files.
      {
        test: {
          name: "workbook",
          include: ["code/**/*.test.ts", "outputs/room-booking/*.test.ts"],
          exclude: ["code/interop/**", "**/node_modules/**"],
          // Each file would otherwise load the library again, in a new process.
          isolate: false,
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      { test: { name: "exercises", include: ["exercises/*/check.test.ts"] } },
      {
        test: {
          name: "designs",
          include: ["outputs/**/*.test.ts"],
          exclude: ["outputs/room-booking/**"],
        },
      },
    ],
  },
});
