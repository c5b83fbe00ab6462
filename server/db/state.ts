// The state database: conversations, the ledger, cases and settings, in SQLite or PostgreSQL.

import { join } from "node:path";
import { CompiledQuery, Kysely, PostgresDialect, type Transaction } from "kysely";
import type { Logger } from "pino";
import { errorMessage, InputError } from "../errors.ts";
import { type Migrations, migrate, NonBlockingSqliteDialect, openSqlite } from "./sqlite.ts";
import * as meter from "./state-migrations/001-meter.ts";
import * as conversations from "./state-migrations/002-conversations.ts";
import * as oversight from "./state-migrations/003-oversight.ts";
import * as desk from "./state-migrations/004-desk.ts";
import * as consoleTables from "./state-migrations/005-console.ts";
import * as proofs from "./state-migrations/006-proofs.ts";
import * as answers from "./state-migrations/007-answers.ts";
import * as knowledge from "./state-migrations/008-knowledge.ts";
import * as password from "./state-migrations/009-password.ts";
import * as threads from "./state-migrations/010-threads.ts";
import * as earnings from "./state-migrations/011-earnings.ts";
import * as capDay from "./state-migrations/012-cap-day.ts";
import type { ConsoleTables } from "./state-tables/console.ts";
import type { ConversationTables } from "./state-tables/conversations.ts";
import type { DeskTables } from "./state-tables/desk.ts";
import type { EarningsTables } from "./state-tables/earnings.ts";
import type { LimitTables } from "./state-tables/limits.ts";

/** The database is the user's data, so a released migration is never edited: add another. */
const STATE_MIGRATIONS: Migrations = {
  "001_meter": meter,
  "002_conversations": conversations,
  "003_oversight": oversight,
  "004_desk": desk,
  "005_console": consoleTables,
  "006_proofs": proofs,
  "007_answers": answers,
  "008_knowledge": knowledge,
  "009_password": password,
  "010_threads": threads,
  "011_earnings": earnings,
  "012_cap_day": capDay,
};

const FLUSH_EACH_COMMIT = CompiledQuery.raw("PRAGMA synchronous = FULL");
const FLUSH_AT_CHECKPOINTS = CompiledQuery.raw("PRAGMA synchronous = NORMAL");

/** Times are milliseconds since 1970, days are the store's own, and model spend is in whole micro-dollars. */
type StateSchema = LimitTables & ConversationTables & DeskTables & ConsoleTables & EarningsTables;
export type StateDb = Kysely<StateSchema>;

export interface State {
  db: StateDb;
  /** In PostgreSQL, which other instances may be using too. */
  isShared: boolean;
  /** A transaction that is on disk when it returns, and so outlives a power cut. */
  durableTransaction<Result>(work: (transaction: Transaction<StateSchema>) => Promise<Result>): Promise<Result>;
}

/** Runs inside the transaction of a founder's action, and only if the action happens. It writes the audit log. */
export type AuditHook = (transaction: StateDb) => Promise<void>;

/** Makes any other transaction that takes this lock, on any instance, wait until this one ends. */
export async function takeLock(transaction: StateDb, name: string): Promise<void> {
  await transaction
    .insertInto("locks")
    .values({ name })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ name }))
    .execute();
}

export function openState(folder: string, databaseUrl: string | undefined, log: Logger): Promise<State> {
  return databaseUrl ? openPostgresState(databaseUrl, log) : openSqliteState(stateFile(folder));
}

export function stateFile(folder: string): string {
  return join(folder, "state.sqlite");
}

/** A state that is thrown away afterwards, for turns that the digest and the lockouts must never hear of. */
export async function withTempState<Result>(work: (state: State) => Promise<Result>): Promise<Result> {
  const state = await openSqliteState(":memory:");
  try {
    return await work(state);
  } finally {
    await state.db.destroy();
  }
}

export async function openSqliteState(file: string): Promise<State> {
  const database = await openSqlite(file, STATE_MIGRATIONS);
  database.pragma("synchronous = NORMAL");
  const db: StateDb = new Kysely({ dialect: new NonBlockingSqliteDialect(database) });
  return {
    db,
    isShared: false,
    durableTransaction: (work) =>
      db.connection().execute(async (connection) => {
        await connection.executeQuery(FLUSH_EACH_COMMIT);
        try {
          return await connection.transaction().execute(work);
        } finally {
          await connection.executeQuery(FLUSH_AT_CHECKPOINTS);
        }
      }),
  };
}

async function openPostgresState(connectionString: string, log: Logger): Promise<State> {
  if (!/^postgres(?:ql)?:\/\//.test(connectionString)) {
    throw new InputError("bad_database", "DATABASE_URL must start with postgres://. Unset it to use SQLite.");
  }
  const { openPool } = await import("./postgres.ts");
  const db: StateDb = new Kysely({ dialect: new PostgresDialect({ pool: openPool(connectionString, log) }) });
  try {
    await migrate(db, STATE_MIGRATIONS);
  } catch (error) {
    await db.destroy();
    const message = `The database at DATABASE_URL could not be opened: ${errorMessage(error)}`;
    throw new InputError("bad_database", message, { cause: error });
  }
  return { db, isShared: true, durableTransaction: (work) => db.transaction().execute(work) };
}
