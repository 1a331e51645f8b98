import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Many tests wait for another process, so there are more workers than cores.
    maxWorkers: availableParallelism() + 2,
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
          // The tests of one exercise wait for one process, and several such processes can run.
          maxConcurrency: 100,
          // No test uses TLS, and Node reads this file again in each process that a test starts.
          env: { NODE_EXTRA_CA_CERTS: "" },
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
