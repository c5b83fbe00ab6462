import type { Kysely } from "kysely";
import { key, required } from "./columns.ts";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable("conversations").addColumn("identity", "text").execute();
  await schema.alterTable("conversations").addColumn("case_reference", "text").execute();
  await schema.alterTable("turns").addColumn("rating", "text").execute();
  await schema.createTable("settings").addColumn("key", "text", key).addColumn("value", "text", required).execute();
  await schema
    .createTable("refusals")
    .addColumn("day", "text", required)
    .addColumn("guard", "text", required)
    .addColumn("count", "integer", required)
    .addPrimaryKeyConstraint("refusals_key", ["day", "guard"])
    .execute();
}
