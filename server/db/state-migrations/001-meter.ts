import type { Kysely } from "kysely";
import { key, required } from "./columns.ts";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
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
