// Copies the whole state between SQLite and PostgreSQL. Both have run the same migrations, so their tables are alike.

import { type Kysely, sql } from "kysely";
import type { StateDb } from "./open.ts";

type Rows = Record<string, unknown>[];
type AnyDb = Kysely<Record<string, Rows[number]>>;

const BATCH_SIZE = 500;

/** In the order that they were made, which puts each after those that it refers to. */
export async function listTables(sqlite: StateDb): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'kysely%' AND name NOT LIKE 'sqlite%'
    ORDER BY rowid`.execute(sqlite);
  return rows.map(({ name }) => name);
}

/** One transaction on each side, so the copy is of one moment and arrives whole or not at all. Gives the rows copied. */
export function copyToPostgres(sqlite: StateDb, postgres: StateDb): Promise<number> {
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
