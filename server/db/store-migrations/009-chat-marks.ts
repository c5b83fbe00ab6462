import { type Kysely, sql } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  // Few orders carry the mark of a chat's cart link, and they are looked for every few minutes.
  await sql`CREATE INDEX orders_with_marks ON orders (record ->> 'placedAt')
    WHERE record ->> 'chatMarks' IS NOT NULL`.execute(db);
}
