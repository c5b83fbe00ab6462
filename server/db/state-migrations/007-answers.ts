import { type Kysely, sql } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable("turns").addColumn("answer", "text").execute();
  // Two keys of a conversation's memory have new names. Inside a JSON string, their quotation marks would be escaped.
  await sql`UPDATE conversations
    SET memory = replace(replace(memory, '"wish":', '"selection":'), '"colors":', '"imprintColors":')
    WHERE memory LIKE '%"wish":%'`.execute(db);
}
