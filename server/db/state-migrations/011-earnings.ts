import { type ColumnDefinitionBuilder, type Kysely, PostgresAdapter, sql } from "kysely";
import { codeTerm } from "../../../tools/text/terms.ts";
import { key, ofConversation, required } from "./columns.ts";

/** Each change that makes a summary stale, and the conversation that it is of. */
const CHANGES = [
  ["turn_added", "INSERT ON turns", "new.conversation_id"],
  ["turn_changed", "UPDATE ON turns", "new.conversation_id"],
  [
    "case_message_added",
    "INSERT ON case_messages",
    "(SELECT conversation_id FROM cases WHERE reference = new.case_reference)",
  ],
  ["case_deleted", "DELETE ON cases", "old.conversation_id"],
];

const markStale = (id?: string): string => `UPDATE conversations SET is_summarized = 0 WHERE id = ${id};`;

const SQLITE = [
  ...CHANGES.map(([name, event, id]) => `CREATE TRIGGER ${name} AFTER ${event} BEGIN ${markStale(id)} END`),
  `CREATE TABLE conversation_words (
     id INTEGER PRIMARY KEY, conversation_id TEXT NOT NULL UNIQUE REFERENCES conversations ON DELETE CASCADE,
     started_at BIGINT NOT NULL, last_day TEXT NOT NULL, words TEXT NOT NULL)`,
  "CREATE INDEX conversation_words_by_start ON conversation_words (started_at, conversation_id, last_day)",
  `CREATE VIRTUAL TABLE conversation_words_index USING fts5 (
     words, content = conversation_words, content_rowid = id, tokenize = ascii, detail = none, columnsize = 0)`,
  // Otherwise a deleted word stays in the index, beside a note that it is deleted.
  "INSERT INTO conversation_words_index (conversation_words_index, rank) VALUES ('secure-delete', 1)",
  `CREATE TRIGGER words_added AFTER INSERT ON conversation_words BEGIN
     INSERT INTO conversation_words_index (rowid, words) VALUES (new.id, new.words);
   END`,
  `CREATE TRIGGER words_deleted AFTER DELETE ON conversation_words BEGIN
     INSERT INTO conversation_words_index (conversation_words_index, rowid, words) VALUES ('delete', old.id, old.words);
   END`,
];

const POSTGRES = [
  ...CHANGES.flatMap(([name, event, id]) => [
    `CREATE FUNCTION ${name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${markStale(id)} RETURN NULL; END $$`,
    `CREATE TRIGGER ${name} AFTER ${event} FOR EACH ROW EXECUTE FUNCTION ${name}()`,
  ]),
  `CREATE TABLE conversation_words (
     conversation_id text PRIMARY KEY REFERENCES conversations ON DELETE CASCADE,
     started_at bigint NOT NULL, last_day text NOT NULL, words tsvector NOT NULL)`,
  "CREATE INDEX conversation_words_by_start ON conversation_words (started_at, conversation_id, last_day)",
  "CREATE INDEX conversation_words_index ON conversation_words USING gin (words)",
];

const INDEXES = [
  "CREATE INDEX conversations_to_summarize ON conversations (started_at) WHERE is_summarized = 0",
  "CREATE UNIQUE INDEX tallies_by_conversation ON tallies (conversation_id, day, name, detail)",
  "CREATE INDEX tallies_by_name ON tallies (name, day, detail, count)",
  "CREATE INDEX wanted_options_by_conversation ON wanted_options (conversation_id)",
  "CREATE INDEX order_claims_by_conversation ON order_claims (conversation_id)",
  "CREATE INDEX order_claims_by_time ON order_claims (chatted_at)",
  "CREATE INDEX order_claims_by_day ON order_claims (day)",
];

const outlivesConversation = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.references("conversations.id").onDelete("set null");

/** Conversations that exist already start as not summarized, and the worker takes them from there. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("conversations")
    .addColumn("is_summarized", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await createTables(db);
  const isPostgres = db.getExecutor().adapter instanceof PostgresAdapter;
  for (const statement of [...INDEXES, ...(isPostgres ? POSTGRES : SQLITE)]) await sql.raw(statement).execute(db);
  await withdrawRepeatedAnswers(db);
}

async function createTables({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("tallies")
    .addColumn("conversation_id", "text", outlivesConversation)
    .addColumn("day", "text", required)
    .addColumn("name", "text", required)
    .addColumn("detail", "text", required)
    .addColumn("count", "integer", required)
    .execute();
  await schema
    .createTable("wanted_options")
    .addColumn("conversation_id", "text", ofConversation)
    .addColumn("day", "text", required)
    .addColumn("label", "text", required)
    .addColumn("stock", "text", required)
    .execute();
  await schema
    .createTable("order_claims")
    .addColumn("mark", "text", (column) => column.unique())
    .addColumn("conversation_id", "text", outlivesConversation)
    .addColumn("chatted_at", "bigint", required)
    .addColumn("number", "text")
    .addColumn("called_at", "bigint")
    .addColumn("order_id", "text", (column) => column.unique())
    .addColumn("evidence", "text")
    .addColumn("day", "text")
    .addColumn("currency", "text")
    .addColumn("net_e4", "bigint")
    .addColumn("is_counted", "integer")
    .addColumn("as_of", "text")
    .execute();
  await schema
    .createTable("day_caps")
    .addColumn("day", "text", key)
    .addColumn("day_micros", "bigint", required)
    .addColumn("month_micros", "bigint", required)
    .addColumn("visitor_micros", "bigint", required)
    .execute();
}

/** Of the live answers to one question, the latest stays. */
async function withdrawRepeatedAnswers(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{ id: string; question: string }>`
    SELECT id, question FROM answers WHERE withdrawn_at IS NULL ORDER BY updated_at DESC, id`.execute(db);
  const seen = new Set<string>();
  for (const { id, question } of rows) {
    const wording = codeTerm(question) || question;
    if (seen.has(wording)) await sql`UPDATE answers SET withdrawn_at = updated_at WHERE id = ${id}`.execute(db);
    seen.add(wording);
  }
}
