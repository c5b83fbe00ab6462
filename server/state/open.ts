import { join } from "node:path";
import { CompiledQuery, Kysely, PostgresDialect, type Transaction } from "kysely";
import type { Logger } from "pino";
import { errorMessage, InputError } from "../input-error.ts";
import { migrate, openSqlite } from "../shop/sqlite.ts";
import { STATE_MIGRATIONS } from "./migrations/all.ts";
import type { StateSchema } from "./schema.ts";
import { NonBlockingSqliteDialect } from "./sqlite-dialect.ts";

const FLUSH_EACH_COMMIT = CompiledQuery.raw("PRAGMA synchronous = FULL");
const FLUSH_AT_CHECKPOINTS = CompiledQuery.raw("PRAGMA synchronous = NORMAL");

export type StateDb = Kysely<StateSchema>;

export interface State {
  db: StateDb;
  /** In PostgreSQL, which other instances may be using too. */
  isShared: boolean;
  /** A transaction that is on disk when it returns, and so outlives a power cut. */
  durableTransaction<Result>(work: (transaction: Transaction<StateSchema>) => Promise<Result>): Promise<Result>;
}

export function openState(folder: string, databaseUrl: string | undefined, log: Logger): Promise<State> {
  return databaseUrl ? openPostgresState(databaseUrl, log) : openSqliteState(stateFile(folder));
}

export function stateFile(folder: string): string {
  return join(folder, "state.sqlite");
}

async function openSqliteState(file: string): Promise<State> {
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
  const { openPool } = await import("./postgres-pool.ts");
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
