import { type Kysely, sql } from "kysely";

const TABLES = [
  // A product as a source listed it before another source took it over. It is shown again if that one drops it.
  `CREATE TABLE earlier_listings (
     id TEXT NOT NULL, source TEXT NOT NULL, run TEXT NOT NULL, record TEXT NOT NULL, UNIQUE (id, source))`,
  "CREATE INDEX earlier_listings_by_source ON earlier_listings (source)",
  // What the merchant gave with --column, as JSON, for each later reading of the same path or URL.
  "CREATE TABLE column_choices (input TEXT PRIMARY KEY, choices TEXT NOT NULL)",
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of TABLES) await sql.raw(statement).execute(db);
}
