import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { compress } from "./server/http/script-file.ts";

// A build that inherits NODE_ENV=test would ship React's development code.
process.env.NODE_ENV = "production";

/** The panel is written for React and built with Preact, since React DOM alone would be 65 KB for a phone to fetch. */
const preact: Plugin = {
  name: "preact",
  enforce: "pre",
  applyToEnvironment: ({ name }) => name === "panel",
  resolveId(source, importer) {
    const replacement = source.replace(/^react(?:-dom)?(?=$|\/)/, "preact/compat");
    return replacement === source ? null : this.resolve(replacement, importer);
  },
};

/** Brotli is slow, and no server should spend time on it at each start. */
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
  plugins: [preact, precompress, executable],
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
        // It exports nothing, and the server wraps it in a function.
        lib: { entry: "widget/loader.ts", formats: ["es"], fileName: () => "loader.js" },
        rolldownOptions: { output: { minify: true, comments: false } },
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
