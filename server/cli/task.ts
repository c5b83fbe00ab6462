// The hidden command that `serve` starts for each import or sync.

import { Command } from "commander";
import { runSubprocess } from "../sources/subprocess.ts";

export const command: Command = new Command("task").action(runSubprocess);
