import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// The package's own name resolves the same from the source, from dist/ and from node_modules.
const require = createRequire(import.meta.url);
const root = dirname(require.resolve("floorwalker/package.json"));

export const VERSION: string = require("floorwalker/package.json").version;
export const DEMO_FOLDER = join(root, "demo");
export const COMMAND_FILE = join(root, "dist", "server", "cli.js");
export const MODEL_PROCESS_FILE = join(root, "dist", "server", "embeddings.js");
export const WIDGET_FOLDER = join(root, "dist", "widget");
