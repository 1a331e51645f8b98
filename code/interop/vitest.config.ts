import { defineConfig } from "vitest/config";

// One file at a time: several of these load the machine or time a stream.
export default defineConfig({
  test: { fileParallelism: false, testTimeout: 300_000, hookTimeout: 120_000 },
});
