import type { Kysely } from "kysely";
import { key, required } from "./columns.ts";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("thread_tokens")
    .addColumn("hash", "text", key)
    .addColumn("case_reference", "text", (column) => column.notNull().references("cases.reference").onDelete("cascade"))
    .addColumn("given_to", "text", required)
    .addColumn("expires_at", "bigint", required)
    .execute();
  await schema.createIndex("thread_tokens_by_case").on("thread_tokens").column("case_reference").execute();
  await schema.alterTable("cases").addColumn("language", "text").execute();
  await schema.alterTable("cases").addColumn("draft", "text").execute();
  await schema.alterTable("conversations").addColumn("ended_at", "bigint").execute();
}
