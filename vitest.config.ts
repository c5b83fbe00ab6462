import { defineConfig } from "vitest/config";

const { FLOORWALKER_SLOW, FLOORWALKER_SAMPLES } = process.env;

export default defineConfig(({ mode }) => {
  const isSlow = mode === "slow" || FLOORWALKER_SLOW;
  return {
    test: {
      include: [isSlow ? "test/slow/**/*.test.ts" : "test/**/*.test.ts"],
      exclude: [
        ...(isSlow ? [] : ["test/slow/**"]),
        // These read real stores' files, which are not ours to ship. See CONTRIBUTING.md.
        ...(FLOORWALKER_SAMPLES ? [] : ["test/samples/**"]),
      ],
      // Vitest would otherwise blank the style sheets that the console serves.
      css: true,
      globalSetup: "test/support/global-setup.ts",
      // One of the slow tests packs the package, which builds it again under any other that is running.
      maxWorkers: isSlow ? 1 : 2,
      testTimeout: isSlow ? 300_000 : 60_000,
      hookTimeout: 60_000,
    },
  };
});
