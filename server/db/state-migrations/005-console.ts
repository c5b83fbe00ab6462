import { type Kysely, PostgresAdapter, sql } from "kysely";
import { key, required } from "./columns.ts";

const REFUSAL = "'The audit log is append-only'";

const APPEND_ONLY_SQLITE = [
  `CREATE TRIGGER audit_no_update BEFORE UPDATE ON audit BEGIN SELECT raise(ABORT, ${REFUSAL}); END`,
  `CREATE TRIGGER audit_no_delete BEFORE DELETE ON audit BEGIN SELECT raise(ABORT, ${REFUSAL}); END`,
  // INSERT OR REPLACE deletes a row without firing the trigger above.
  `CREATE TRIGGER audit_no_replace BEFORE INSERT ON audit WHEN EXISTS (SELECT 1 FROM audit WHERE id = new.id)
   BEGIN SELECT raise(ABORT, ${REFUSAL}); END`,
];

const APPEND_ONLY_POSTGRES = [
  `CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE EXCEPTION ${REFUSAL}; END $$`,
  `CREATE TRIGGER audit_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON audit
   FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change()`,
];

/** What the list of conversations can be narrowed to. Most turns are in none of these indexes. */
const MARKED_TURNS = [
  "CREATE INDEX turns_unanswered ON turns (conversation_id) WHERE gap IS NOT NULL",
  "CREATE INDEX turns_rated_down ON turns (conversation_id) WHERE rating = 'down'",
  "CREATE INDEX turns_held ON turns (conversation_id) WHERE held_prose IS NOT NULL",
];

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  for (const table of ["sign_in_links", "sessions"]) {
    await schema.createTable(table).addColumn("id", "text", key).addColumn("expires_at", "bigint", required).execute();
  }
  await schema
    .createTable("answers")
    .addColumn("id", "text", key)
    .addColumn("question", "text", required)
    .addColumn("text", "text", required)
    .addColumn("turn_id", "text")
    .addColumn("withdrawn_at", "bigint")
    .addColumn("updated_at", "bigint", required)
    .execute();
  await schema
    .createTable("imports")
    .addColumn("id", "text", key)
    .addColumn("progress", "text", required)
    .addColumn("updated_at", "bigint", required)
    .execute();
  await schema.createIndex("conversations_by_start").on("conversations").columns(["started_at", "id"]).execute();
  await schema.createIndex("ledger_by_turn").on("ledger").column("turn_id").execute();
  for (const statement of MARKED_TURNS) await sql.raw(statement).execute(db);
  await createAudit(db);
}

async function createAudit(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("audit")
    .addColumn("id", "text", key)
    .addColumn("at", "bigint", required)
    .addColumn("session", "text", required)
    .addColumn("action", "text", required)
    .addColumn("detail", "text", required)
    .execute();
  await db.schema.createIndex("audit_by_time").on("audit").columns(["at", "id"]).execute();
  const isPostgres = db.getExecutor().adapter instanceof PostgresAdapter;
  for (const statement of isPostgres ? APPEND_ONLY_POSTGRES : APPEND_ONLY_SQLITE) await sql.raw(statement).execute(db);
}
