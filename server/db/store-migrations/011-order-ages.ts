import { type Kysely, sql } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  // The console's front page asks how fresh each source's orders are, and would otherwise read them all.
  await sql`CREATE INDEX listed_orders_by_age ON listed_orders (source, as_of)`.execute(db);
}
