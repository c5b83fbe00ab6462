import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { compress } from "./server/http/script-file.ts";

// A build that inherits NODE_ENV=test would ship React's development code.
process.env.NODE_ENV = "production";

/** Brotli takes half a second over the panel, which no server should spend at each start. */
const precompress: Plugin = {
  name: "precompress",
  applyToEnvironment: ({ name }) => name === "panel",
  writeBundle({ dir = "" }, bundle) {
    for (const file of Object.keys(bundle)) {
      const path = join(dir, file);
      const { gzip, br } = compress(readFileSync(path, "utf8"));
      writeFileSync(`${path}.gz`, gzip);
      writeFileSync(`${path}.br`, br);
    }
  },
};

/** npx marks the command executable only when it first links a clone, and each build makes the file anew. */
const executable: Plugin = {
  name: "executable",
  applyToEnvironment: ({ name }) => name === "server",
  writeBundle: ({ dir = "" }) => chmodSync(join(dir, "cli.js"), 0o755),
};

export default defineConfig({
  publicDir: false,
  plugins: [precompress, executable],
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
        rolldownOptions: { input: { cli: "server/cli/main.ts", embeddings: "server/embeddings/process.ts" } },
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
