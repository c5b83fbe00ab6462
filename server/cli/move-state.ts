import type { Command } from "commander";
import { SECRET_FILE } from "../config/secret.ts";
import { moveState } from "../db/copy-state.ts";
import { InputError } from "../errors.ts";
import { pluralize } from "../format.ts";
import { openLog } from "../log.ts";
import { type CommonOptions, defineCommand, print, readFolder } from "./command.ts";

export const command: Command = defineCommand(
  "move-state",
  "Move the ledger, conversations and cases from SQLite to PostgreSQL",
  `
Stop serve first. DATABASE_URL must name an empty database. Everything moves or nothing
does, and the old file is kept.

Example:
  DATABASE_URL=postgres://user@db.example.com/floorwalker floorwalker move-state`,
).action(runMoveState);

async function runMoveState(options: CommonOptions): Promise<void> {
  const { path, environment } = readFolder(options.dir);
  const { DATABASE_URL, FLOORWALKER_SECRET } = environment;
  if (!DATABASE_URL) throw new InputError("no_database", "Set DATABASE_URL to the PostgreSQL database to move to.");
  const moved = await moveState(path, DATABASE_URL, openLog(environment.FLOORWALKER_LOG));
  const lines = [
    `Moved ${pluralize(moved.rows, "row")} to PostgreSQL. The old file is kept as ${moved.kept}.`,
    "From now on, run every command with this DATABASE_URL.",
    !FLOORWALKER_SECRET && `On every other instance, set FLOORWALKER_SECRET to the contents of ${SECRET_FILE}.`,
  ];
  print(options, moved, lines.filter(Boolean).join("\n"));
}
