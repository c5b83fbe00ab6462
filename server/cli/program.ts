import { Command } from "commander";
import { VERSION } from "../package.ts";

export const program = new Command("floorwalker")
  .description("A chat panel that answers shoppers from a store's catalog, orders and policy pages.")
  .version(VERSION)
  .showHelpAfterError("Add --help to see what it takes.")
  .addHelpText(
    "after",
    `
To start:
  floorwalker init https://shop.example.com
  floorwalker import orders_export.csv
  floorwalker ask "can I return a sale item?"
  floorwalker serve

With ANTHROPIC_API_KEY set, in the environment or the folder's .env, Claude answers.
Without it, code answers from the same records.`,
  );

/** Declares a command with the options that all of them take. */
export function command(name: string, summary: string, help: string): Command {
  return program
    .command(name)
    .description(summary)
    .option("--dir <folder>", "the store's folder, with floorwalker.yaml and the databases", ".")
    .option("--json", "print one JSON value")
    .addHelpText("after", help);
}
