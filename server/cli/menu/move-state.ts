import { command } from "../program.ts";

command(
  "move-state",
  "Move the ledger, conversations and cases from SQLite to PostgreSQL",
  `
Stop serve first. DATABASE_URL must name an empty database. Everything moves or nothing
does, and the old file is kept.

Example:
  DATABASE_URL=postgres://user@db.example.com/floorwalker floorwalker move-state`,
).action(async (options) => (await import("../move-state.ts")).runMoveState(options));
