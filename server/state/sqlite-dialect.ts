// Kysely on SQLite, waiting for another process's lock without stopping this one: better-sqlite3 would wait in place,
// and no shopper would be answered meanwhile.

import { setTimeout as pause } from "node:timers/promises";
import type Database from "better-sqlite3";
import { CompiledQuery, type DatabaseConnection, type Driver, SqliteDialect, SqliteDriver } from "kysely";
import { isBusy } from "../shop/sqlite.ts";

const LOCK_TIMEOUT_MS = 5000;
const RETRY_MS = 2;

class NonBlockingDriver extends SqliteDriver {
  /** Shared by all statements, so that once the wait is used up, those queued behind it fail at once. */
  #lockedSince: number | undefined;
  #lastBusyAt = 0;

  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    return {
      executeQuery: (query) => this.#patiently(() => connection.executeQuery(query)),
      streamQuery: (query, size) => connection.streamQuery(query, size),
    };
  }

  /** A deferred transaction that reads and then writes fails outright if another process wrote in between. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("BEGIN IMMEDIATE"));
  }

  async #patiently<Result extends { numAffectedRows?: bigint }>(run: () => Promise<Result>): Promise<Result> {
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
