#!/usr/bin/env node
// Each file in menu/ declares one command and its help. The command's own code loads only when it runs.

import { InputError, messageOf } from "../input-error.ts";
import "./menu.ts";
import { program } from "./program.ts";

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof InputError ? error.message : `Floorwalker stopped: ${messageOf(error)}`);
  process.exitCode = 1;
}
