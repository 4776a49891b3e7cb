import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // Vite would load graphql's ESM build beside the CommonJS one that Apollo uses, and the two reject each other.
  resolve: { alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }] },
  test: {
    globalSetup: "test/support/postgres.ts",
    include: ["test/**/*.test.ts"],
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // More than the cores, since many tests wait on another process.
    maxWorkers: availableParallelism() + 1,
    isolate: false,
  },
});
