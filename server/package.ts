import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// The package's own name resolves the same from the source, from dist/ and from node_modules.
const require = createRequire(import.meta.url);
export const PACKAGE_FOLDER = dirname(require.resolve("floorwalker/package.json"));

export const VERSION: string = require("floorwalker/package.json").version;
export const DEMO_FOLDER = join(PACKAGE_FOLDER, "demo");
export const COMMAND_FILE = join(PACKAGE_FOLDER, "dist", "server", "cli.js");
export const MODEL_PROCESS_FILE = join(PACKAGE_FOLDER, "dist", "server", "embeddings.js");
export const WIDGET_FOLDER = join(PACKAGE_FOLDER, "dist", "widget");
