// Copies the whole state between SQLite and PostgreSQL. Both have run the same migrations, so their tables are alike.

import { existsSync, renameSync } from "node:fs";
import { type Kysely, sql } from "kysely";
import type { Logger } from "pino";
import { InputError } from "../errors.ts";
import { isBusy } from "./sqlite.ts";
import { openSqliteState, openState, type StateDb, stateFile } from "./state.ts";

/** A database with a row in any of these is some store's, and is never written over. */
const HISTORY_TABLES = [
  "ledger",
  "conversations",
  "cases",
  "refunds",
  "answers",
  "settings",
  "audit",
  "forgotten",
  "marks",
  "uploads",
];
const BATCH_SIZE = 500;

/** Moves a folder's state to PostgreSQL. The file is renamed, so that it cannot be served or moved again by mistake. */
export async function moveState(
  folder: string,
  databaseUrl: string,
  log: Logger,
): Promise<{ rows: number; kept: string }> {
  const file = stateFile(folder);
  if (!existsSync(file)) throw new InputError("no_state", `There is no ${file}, so there is nothing to move.`);
  const { db: postgres } = await openState(folder, databaseUrl, log);
  const { db: sqlite } = await openSqliteState(file);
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

type Rows = Record<string, unknown>[];
type AnyDb = Kysely<Record<string, Rows[number]>>;

/**
 * In the order that they were made, which puts each after those that it refers to. The search index is left out: each
 * database has its own kind, and copying a turn marks its conversation to be indexed again.
 */
export async function listTables(sqlite: StateDb): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'kysely%' AND name NOT LIKE 'sqlite%'
      AND name NOT LIKE 'conversation_words%'
    ORDER BY rowid`.execute(sqlite);
  return rows.map(({ name }) => name);
}

/** One transaction on each side, so the copy is of one moment and arrives whole or not at all. Returns the rows copied. */
function copyToPostgres(sqlite: StateDb, postgres: StateDb): Promise<number> {
  return postgres
    .transaction()
    .execute((to) =>
      sqlite
        .transaction()
        .execute(async (from) => copyTables(await listTables(from), (table) => readSqliteRows(from, table), to)),
    );
}

export function copyToSqlite(postgres: StateDb, sqlite: StateDb): Promise<number> {
  const snapshot = postgres.transaction().setIsolationLevel("repeatable read");
  return sqlite
    .transaction()
    .execute((to) =>
      snapshot.execute(async (from) => copyTables(await listTables(to), (table) => readPostgresRows(from, table), to)),
    );
}

async function copyTables(
  tables: string[],
  read: (table: string) => AsyncIterable<Rows>,
  to: StateDb,
): Promise<number> {
  let copied = 0;
  for (const table of tables) {
    // A running server leaves rows such as locks and rate counts in a database that is otherwise empty.
    if (table !== "audit") await sql`DELETE FROM ${sql.table(table)}`.execute(to);
    for await (const rows of read(table)) {
      await (to as unknown as AnyDb).insertInto(table).values(rows).execute();
      copied += rows.length;
    }
  }
  return copied;
}

async function* readSqliteRows(db: StateDb, table: string): AsyncGenerator<Rows> {
  for (let after = 0; ; ) {
    const { rows } = await sql<Rows[number] & { place: number }>`
      SELECT rowid AS place, * FROM ${sql.table(table)} WHERE rowid > ${after} ORDER BY rowid LIMIT ${BATCH_SIZE}`.execute(
      db,
    );
    const last = rows.at(-1);
    if (!last) return;
    after = last.place;
    yield rows.map(({ place: _, ...row }) => row);
  }
}

async function* readPostgresRows(db: StateDb, table: string): AsyncGenerator<Rows> {
  await sql`DECLARE copying CURSOR FOR SELECT * FROM ${sql.table(table)}`.execute(db);
  while (true) {
    const { rows } = await sql<Rows[number]>`FETCH ${sql.lit(BATCH_SIZE)} FROM copying`.execute(db);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql`CLOSE copying`.execute(db);
}
