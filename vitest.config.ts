import { defineConfig } from "vitest/config";

// The samples are real stores' files, which are not ours to ship. See CONTRIBUTING.md.
const SLOW = ["test/slow", ...(process.env.FLOORWALKER_SAMPLES ? ["test/samples"] : [])];

export default defineConfig(({ mode }) => {
  const isSlow = mode === "slow";
  return {
    test: {
      include: (isSlow ? SLOW : ["test"]).map((folder) => `${folder}/**/*.test.ts`),
      exclude: isSlow ? [] : ["test/slow/**", "test/samples/**"],
      provide: { database: mode === "postgres" ? "postgres" : "sqlite" },
      globalSetup: "test/support/global-setup.ts",
      // Vitest would otherwise blank the style sheets that the console serves.
      css: true,
      // Every test has its own folder and servers, and loading the source again for each file took a third of the time.
      isolate: false,
      restoreMocks: true,
      // More than the two cores of a small machine, since tests often wait for timers and other processes.
      maxWorkers: 3,
      testTimeout: isSlow ? 300_000 : 60_000,
      expect: { poll: { timeout: 20_000 } },
      hookTimeout: 60_000,
    },
  };
});
