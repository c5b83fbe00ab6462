#!/usr/bin/env node
// The commands and their help. Each command's code loads only when it runs.

import { Command, InvalidArgumentError, Option } from "commander";
import { InputError, messageOf } from "../input-error.ts";
import { VERSION } from "../package.ts";

const program = new Command("floorwalker")
  .description("A chat panel that answers shoppers from a store's catalog, orders and policy pages.")
  .version(VERSION)
  .showHelpAfterError("Add --help to see what it takes.")
  .addHelpText(
    "after",
    `
To start:
  floorwalker import products_export.csv orders_export.csv policies/
  floorwalker ask "can I return a sale item?"
  floorwalker serve

With ANTHROPIC_API_KEY set, in the environment or the folder's .env, Claude answers.
Without it, code answers from the same records.`,
  );

function command(name: string, summary: string, help: string): Command {
  return program
    .command(name)
    .description(summary)
    .option("--dir <folder>", "the store's folder, with floorwalker.yaml and the databases", ".")
    .option("--json", "print one JSON value")
    .addHelpText("after", help);
}

function portNumber(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

command(
  "import",
  "Load products, orders and policy pages",
  `
It tells each input's kind by itself, and reads:
  Shopify product and order exports   .csv
  policy pages                        .html, .md, .txt
  Floorwalker's own feed              .json (docs/feed.md)

Importing the same path or URL again drops the products and passages that it no longer
lists. Orders are never dropped. If any file cannot be read, nothing changes. A running
server needs no restart.

Examples:
  floorwalker import products_export.csv orders_export.csv
  floorwalker import ./exports https://shop.example.com/policies/refund-policy`,
)
  .argument("<path-or-url...>", "files, folders, or the address of one page or file")
  .option("--replace", "also drop the products and passages of every other source")
  .action(async (inputs, options) => (await import("./import.ts")).runImport(inputs, options));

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
  .option("--port <number>", "the port, or 0 for any free one", portNumber, 8787)
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .option("--demo", "load an invented store into an empty folder, and serve its storefront too")
  .addOption(new Option("--reload-pages", "for npm run dev").hideHelp())
  .action(async (options) => (await import("./serve.ts")).runServe(options));

command(
  "ask",
  "Ask one question, as a shopper would",
  `
It is a real turn: with an API key it is metered, and it shows in the digest.

Examples:
  floorwalker ask 'mugs under $15'
  floorwalker ask "where is order 1042? shopper@example.com" --json`,
)
  .argument("<text...>", "the question")
  .action(async (words, options) => (await import("./ask.ts")).runAsk(words.join(" "), options));

command(
  "digest",
  "Show a day's conversations and model spend",
  `
Spend is in US dollars, for the day, its month and the 30 days that end on it. Days are
those of store.timezone.

Examples:
  floorwalker digest
  floorwalker digest --date 2026-12-01 --json`,
)
  .option("--date <YYYY-MM-DD>", "the day to show (default: today so far)")
  .action(async (options) => (await import("./digest.ts")).runDigest(options));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof InputError ? error.message : `Floorwalker stopped: ${messageOf(error)}`);
  process.exitCode = 1;
}
