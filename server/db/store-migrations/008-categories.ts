import { type Kysely, sql } from "kysely";

// Every product is queued, and opening the store then fills the new columns.
const STATEMENTS = [
  "ALTER TABLE product_facts ADD COLUMN category TEXT",
  "ALTER TABLE product_facts ADD COLUMN on_sale INTEGER",
  "INSERT OR IGNORE INTO index_queue SELECT rowid FROM products",
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
