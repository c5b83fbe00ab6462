// Moves a store's state from its folder's SQLite file to PostgreSQL.

import { existsSync, renameSync } from "node:fs";
import { sql } from "kysely";
import type { Logger } from "pino";
import { InputError } from "../input-error.ts";
import { isBusy } from "../shop/sqlite.ts";
import { copyToPostgres } from "./copy.ts";
import { openState, type StateDb, stateFile } from "./open.ts";

/** A database with a row in any of these is some store's, and is never written over. */
const HISTORY_TABLES = ["ledger", "conversations", "cases", "refunds", "answers", "settings", "audit", "forgotten"];

/** The file is kept, under a name that nothing opens, so that it cannot be served from or moved again by mistake. */
export async function moveState(
  folder: string,
  databaseUrl: string,
  log: Logger,
): Promise<{ rows: number; kept: string }> {
  const file = stateFile(folder);
  if (!existsSync(file)) throw new InputError("no_state", `There is no ${file}, so there is nothing to move.`);
  const { db: postgres } = await openState(folder, databaseUrl, log);
  const { db: sqlite } = await openState(folder, undefined, log);
  let rows: number;
  try {
    await assertUnused(postgres);
    await lockExclusively(sqlite, file);
    rows = await copyToPostgres(sqlite, postgres);
  } finally {
    await Promise.all([postgres.destroy(), sqlite.destroy()]);
  }
  renameSync(file, `${file}.moved`);
  return { rows, kept: `${file}.moved` };
}

async function assertUnused(postgres: StateDb): Promise<void> {
  for (const table of HISTORY_TABLES) {
    const { rows } = await sql`SELECT 1 FROM ${sql.table(table)} LIMIT 1`.execute(postgres);
    if (rows.length === 0) continue;
    const advice = "Nothing was moved. Give DATABASE_URL an empty database.";
    throw new InputError("not_empty", `The database at DATABASE_URL already has a store's ${table}. ${advice}`);
  }
}

/** An exclusive lock cannot be had while any other process has the file open, and what that one wrote would be lost. */
async function lockExclusively(sqlite: StateDb, file: string): Promise<void> {
  try {
    await sql`PRAGMA locking_mode = EXCLUSIVE`.execute(sqlite);
    await sqlite.transaction().execute(async () => {});
  } catch (error) {
    if (!isBusy(error)) throw error;
    throw new InputError("busy", `${file} is in use. Nothing was moved. Stop floorwalker serve, then try again.`);
  }
}
