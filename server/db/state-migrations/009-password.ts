import { type Kysely, sql } from "kysely";
import { key, required } from "./columns.ts";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema.createTable("passwords").addColumn("id", "text", key).addColumn("hash", "text", required).execute();
  await db.schema.alterTable("sign_in_links").addColumn("is_first", "integer").execute();
  // Links that were already out cannot be told apart, so each is held to the stricter rule.
  await sql`UPDATE sign_in_links SET is_first = 1`.execute(db);
}
