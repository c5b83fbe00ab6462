#!/usr/bin/env node
// Each file in menu/ declares one command and its help. The command's own code loads only when it runs.

// In the order that --help lists them.
import "./menu/init.ts";
import "./menu/import.ts";
import "./menu/serve.ts";
import "./menu/doctor.ts";
import "./menu/login.ts";
import "./menu/digest.ts";
import "./menu/ask.ts";
import "./menu/eval.ts";
import "./menu/sync.ts";
import "./menu/drill.ts";
import "./menu/backup.ts";
import "./menu/move-state.ts";
import "./menu/forget.ts";

import { errorMessage, InputError } from "../input-error.ts";
import { program } from "./program.ts";

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof InputError ? error.message : `Floorwalker stopped: ${errorMessage(error)}`);
  process.exitCode = 1;
}
