import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // These read real stores' files, which are not ours to ship. See CONTRIBUTING.md.
    exclude: process.env.FLOORWALKER_SAMPLES ? [] : ["test/samples/**"],
    globalSetup: "test/support/global-setup.ts",
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
