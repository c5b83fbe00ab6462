// Opens and migrates an SQLite database that several processes may share.

import { setTimeout as pause } from "node:timers/promises";
import Database from "better-sqlite3";
import type { DatabaseConnection, Driver, Migration } from "kysely";
import { CompiledQuery, Kysely, Migrator, SqliteDialect, SqliteDriver } from "kysely";
import { errorMessage, InputError } from "../errors.ts";

const MAX_STATEMENTS = 1000;
const BUSY_TIMEOUT_MS = 10_000;
const LOCK_TIMEOUT_MS = 5000;
const RETRY_MS = 2;

export type Migrations = Record<string, Migration>;

/** Opens a database for writing, and brings it up to date. Several processes may do so at once. */
export async function openSqlite(file: string, migrations: Migrations): Promise<Database.Database> {
  let database: Database.Database | undefined;
  try {
    database = new Database(file, { timeout: BUSY_TIMEOUT_MS });
    await enableWriteAheadLog(database);
    await migrateSqlite(database, migrations);
    return database;
  } catch (error) {
    database?.close();
    throw new InputError("bad_database", `${file} could not be opened: ${errorMessage(error)}`, { cause: error });
  }
}

/** SQLite does not wait for this one lock, which two processes want when they create a database together. */
async function enableWriteAheadLog(database: Database.Database): Promise<void> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  while (true) {
    try {
      database.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      await pause(20);
    }
  }
}

/** Like `database.prepare`, but each statement is compiled only once. */
export function cacheStatements(database: Database.Database): (sql: string) => Database.Statement {
  const statements = new Map<string, Database.Statement>();
  return (sql) => {
    const statement = statements.get(sql) ?? database.prepare(sql);
    // A list of values makes a new statement for each length.
    if (statements.size >= MAX_STATEMENTS) statements.clear();
    statements.set(sql, statement);
    return statement;
  };
}

export function isBusy(error: unknown): boolean {
  return error instanceof Database.SqliteError && error.code.startsWith("SQLITE_BUSY");
}

async function migrateSqlite(database: Database.Database, migrations: Migrations): Promise<void> {
  const db = new Kysely({ dialect: new SqliteDialect({ database }) });
  // Kysely takes no lock and opens no transaction on SQLite. With nothing to apply it only reads, and then we
  // take none either, since an import may hold the lock for minutes.
  const known = await createMigrator(db, migrations).getMigrations();
  const isPending = known.some((migration) => !migration.executedAt);
  if (isPending) database.exec("BEGIN IMMEDIATE");
  await migrate(db, migrations);
  if (isPending) database.exec("COMMIT");
}

function createMigrator<Schema>(db: Kysely<Schema>, migrations: Migrations): Migrator {
  return new Migrator({ db, provider: { getMigrations: async () => migrations } });
}

export async function migrate<Schema>(db: Kysely<Schema>, migrations: Migrations): Promise<void> {
  const { error } = await createMigrator(db, migrations).migrateToLatest();
  if (!error) return;
  const isNewer = /previously executed migration .* is missing/.test(errorMessage(error));
  throw isNewer ? new Error("a later version of Floorwalker wrote it. Upgrade to open it.", { cause: error }) : error;
}

class NonBlockingDriver extends SqliteDriver {
  /** Shared by all statements, so that once the wait is used up, those queued behind it fail at once. */
  #lockedSince: number | undefined;
  #lastBusyAt = 0;

  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    return {
      executeQuery: (query) => this.#retryWhileBusy(() => connection.executeQuery(query)),
      streamQuery: (query, size) => connection.streamQuery(query, size),
    };
  }

  /** A deferred transaction that reads and then writes fails outright if another process wrote in between. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("BEGIN IMMEDIATE"));
  }

  async #retryWhileBusy<Result extends { numAffectedRows?: bigint }>(run: () => Promise<Result>): Promise<Result> {
    if (Date.now() - this.#lastBusyAt > LOCK_TIMEOUT_MS) this.#lockedSince = undefined;
    while (true) {
      try {
        const result = await run();
        // A read succeeds under another's write lock, so only a write shows that the lock is gone.
        if (result.numAffectedRows !== undefined) this.#lockedSince = undefined;
        return result;
      } catch (error) {
        if (!isBusy(error)) throw error;
        this.#lastBusyAt = Date.now();
        this.#lockedSince ??= this.#lastBusyAt;
        if (this.#lastBusyAt - this.#lockedSince >= LOCK_TIMEOUT_MS) throw error;
        await pause(RETRY_MS);
      }
    }
  }
}

/** Waits for another process's lock on a timer. better-sqlite3 would block the thread, and every shopper with it. */
export class NonBlockingSqliteDialect extends SqliteDialect {
  readonly #database: Database.Database;

  constructor(database: Database.Database) {
    super({ database });
    this.#database = database;
    database.pragma("busy_timeout = 0");
  }

  override createDriver(): Driver {
    return new NonBlockingDriver({ database: this.#database });
  }
}
