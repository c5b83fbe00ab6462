#!/usr/bin/env node
// The floorwalker command. Each subcommand has one file in this folder.

import { Command } from "commander";
import { errorMessage, InputError } from "../errors.ts";
import { VERSION } from "../package.ts";

/** In the order that --help lists them. */
const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  init: () => import("./init.ts"),
  import: () => import("./import.ts"),
  sources: () => import("./sources.ts"),
  serve: () => import("./serve.ts"),
  doctor: () => import("./doctor.ts"),
  login: () => import("./login.ts"),
  digest: () => import("./digest.ts"),
  ask: () => import("./ask.ts"),
  eval: () => import("./eval.ts"),
  sync: () => import("./sync.ts"),
  drill: () => import("./drill.ts"),
  backup: () => import("./backup.ts"),
  "move-state": () => import("./move-state.ts"),
  forget: () => import("./forget.ts"),
  task: () => import("./task.ts"),
};

const GETTING_STARTED = `
To start:
  floorwalker init https://shop.example.com
  floorwalker import orders_export.csv
  floorwalker ask "can I return a sale item?"
  floorwalker serve

With a key, entered in the console or set as ANTHROPIC_API_KEY, Claude answers.
Without it, code answers from the same records.`;

const program = new Command("floorwalker")
  .description("A chat panel that answers shoppers from a store's catalog, orders and policy pages.")
  .version(VERSION)
  .showHelpAfterError("Add --help to see what it takes.")
  .addHelpText("after", GETTING_STARTED);

/** Only the command that was asked for is loaded, so that it starts quickly. Help and suggestions need them all. */
async function addCommands(asked = ""): Promise<void> {
  for (const [name, load] of Object.entries(COMMANDS)) {
    if (name !== asked && Object.hasOwn(COMMANDS, asked)) continue;
    const { command } = await load();
    program.addCommand(command.copyInheritedSettings(program), { hidden: name === "task" });
  }
}

try {
  await addCommands(process.argv[2]);
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof InputError ? error.message : `Floorwalker stopped: ${errorMessage(error)}`);
  process.exitCode = 1;
}
