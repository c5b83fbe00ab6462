import type { Kysely } from "kysely";
import { key, ofConversation, required } from "./columns.ts";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("counters")
    .addColumn("key", "text", key)
    .addColumn("count", "integer", required)
    .addColumn("expires_at", "bigint", required)
    .execute();
  await schema
    .createTable("conversations")
    .addColumn("id", "text", key)
    .addColumn("memory", "text", required)
    .addColumn("started_at", "bigint", required)
    .addColumn("updated_at", "bigint", required)
    .execute();
  await schema
    .createTable("turns")
    .addColumn("id", "text", key)
    .addColumn("conversation_id", "text", ofConversation)
    .addColumn("position", "integer", required)
    .addColumn("day", "text", required)
    .addColumn("message", "text", required)
    .addColumn("parts", "text")
    .addColumn("mode", "text")
    .addColumn("fallback", "text")
    .addColumn("gap", "text")
    .addColumn("held_prose", "text")
    .addColumn("trace", "text")
    .addColumn("started_at", "bigint", required)
    .execute();
  await schema.createIndex("turns_by_conversation").on("turns").columns(["conversation_id", "position"]).execute();
  await schema.createIndex("turns_by_day").on("turns").column("day").execute();
  await schema
    .createTable("proofs")
    .addColumn("conversation_id", "text", ofConversation)
    .addColumn("order_id", "text", required)
    .addColumn("expires_at", "bigint", required)
    .addPrimaryKeyConstraint("proofs_key", ["conversation_id", "order_id"])
    .execute();
}
