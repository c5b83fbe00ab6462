import { defineConfig } from "vite";

// A build that inherits NODE_ENV=test would ship React's development code.
process.env.NODE_ENV = "production";

export default defineConfig({
  publicDir: false,
  environments: {
    panel: {
      consumer: "client",
      build: {
        outDir: "dist/widget",
        rolldownOptions: {
          input: { panel: "widget/panel/index.tsx" },
          preserveEntrySignatures: "strict",
          output: { entryFileNames: "[name]-[hash].js" },
        },
      },
    },
    loader: {
      consumer: "client",
      build: {
        outDir: "dist/widget",
        emptyOutDir: false,
        lib: { entry: "widget/loader.ts", formats: ["iife"], name: "loader", fileName: () => "loader.js" },
      },
    },
    server: {
      consumer: "server",
      build: {
        outDir: "dist/server",
        target: "node20",
        rolldownOptions: { input: { cli: "server/cli/main.ts" } },
      },
    },
  },
  builder: {
    // The panel goes first, since it empties the folder that it shares with the loader.
    async buildApp(builder) {
      for (const name of ["panel", "loader", "server"]) {
        const environment = builder.environments[name];
        if (environment) await builder.build(environment);
      }
    },
  },
});
