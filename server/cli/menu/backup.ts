import { command } from "../program.ts";

command(
  "backup",
  "Copy the store's databases, config and secret, even while serving",
  `
The copy is a store's folder like any other: to restore it, serve it. With DATABASE_URL,
the state is copied out of PostgreSQL, and move-state puts it back. .env is left out.

Examples:
  floorwalker backup
  floorwalker backup /mnt/backups/monday`,
)
  .argument("[folder]", "a new or empty folder (default: backups/DATE in the store's folder)")
  .action(async (folder, options) => (await import("../backup.ts")).runBackup(folder, options));
