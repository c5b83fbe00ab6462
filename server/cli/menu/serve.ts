import { InvalidArgumentError, Option } from "commander";
import { command } from "../program.ts";

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

command(
  "serve",
  "Serve the widget and answer shoppers",
  `
It prints the script tag for your storefront. Set store.url in floorwalker.yaml, so that
your site may use it.

Examples:
  floorwalker serve --demo --dir demo-store
  floorwalker serve --host 0.0.0.0 --port 8080`,
)
  .option("--port <number>", "the port, or 0 for any free one", parsePort, 8787)
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .option("--demo", "load an invented store into an empty folder, and serve its storefront too")
  .addOption(new Option("--reload-pages", "for npm run dev").hideHelp())
  .action(async (options) => (await import("../serve.ts")).runServe(options));
