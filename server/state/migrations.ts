// The state database is the user's data. A released migration is never edited: add another.

import type { ColumnDefinitionBuilder, Kysely } from "kysely";
import type { Migrations } from "../shop/sqlite.ts";

const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.primaryKey().notNull();
const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const ofConversation = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references("conversations.id").onDelete("cascade");

async function createMeter({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("budgets")
    .addColumn("key", "text", key)
    .addColumn("used_micros", "bigint", required)
    .execute();
  await schema
    .createTable("ledger")
    .addColumn("id", "text", key)
    .addColumn("day", "text", required)
    .addColumn("visitor", "text", required)
    .addColumn("turn_id", "text", required)
    .addColumn("model", "text", required)
    .addColumn("hold_micros", "bigint", required)
    .addColumn("outcome", "text", required)
    .addColumn("cost_micros", "bigint", required)
    .addColumn("input_tokens", "integer")
    .addColumn("output_tokens", "integer")
    .addColumn("cache_write_tokens", "integer")
    .addColumn("cache_read_tokens", "integer")
    .addColumn("reserved_at", "bigint", required)
    .addColumn("expires_at", "bigint", required)
    .execute();
  await schema.createIndex("ledger_by_day").on("ledger").column("day").execute();
  await schema.createIndex("ledger_by_outcome").on("ledger").column("outcome").execute();
}

async function createConversations({ schema }: Kysely<unknown>): Promise<void> {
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

export const STATE_MIGRATIONS: Migrations = {
  "001_meter": { up: createMeter },
  "002_conversations": { up: createConversations },
};
