import type { ColumnDefinitionBuilder, Kysely, SchemaModule } from "kysely";
import { key, required } from "./columns.ts";

const withCase = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.references("cases.reference").onDelete("cascade");

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await createCases(schema);
  await createOutbox(schema);
  await createRefunds(schema);
  // With these columns the digest sums a month from the index alone, and has nothing to sort.
  await schema.dropIndex("ledger_by_day").execute();
  await schema
    .createIndex("ledger_by_day")
    .on("ledger")
    .columns(["day", "outcome", "cost_micros", "hold_micros"])
    .execute();
  await schema.createTable("locks").addColumn("name", "text", key).execute();
  await schema.createTable("digest_days").addColumn("day", "text", key).execute();
  await schema
    .createTable("forgotten")
    .addColumn("person", "text", key)
    .addColumn("forgotten_at", "bigint", required)
    .execute();
}

async function createCases(schema: SchemaModule): Promise<void> {
  await schema
    .createTable("cases")
    .addColumn("reference", "text", key)
    .addColumn("conversation_id", "text", (column) => column.references("conversations.id").onDelete("set null"))
    .addColumn("identity", "text")
    .addColumn("email", "text", required)
    .addColumn("state", "text", required)
    .addColumn("is_urgent", "integer", required)
    .addColumn("evidence", "text", required)
    .addColumn("evidence_at", "bigint", required)
    .addColumn("opened_at", "bigint", required)
    .addColumn("updated_at", "bigint", required)
    .execute();
  await schema.createIndex("cases_by_conversation").on("cases").column("conversation_id").execute();
  await schema.createIndex("cases_by_state").on("cases").column("state").execute();
  await schema
    .createTable("case_messages")
    .addColumn("case_reference", "text", (column) => withCase(column).notNull())
    .addColumn("position", "integer", required)
    .addColumn("author", "text", required)
    .addColumn("text", "text", required)
    .addColumn("email", "text")
    .addColumn("person", "text")
    .addColumn("written_at", "bigint", required)
    .addPrimaryKeyConstraint("case_messages_key", ["case_reference", "position"])
    .execute();
  await schema
    .createTable("case_orders")
    .addColumn("case_reference", "text", (column) => withCase(column).notNull())
    .addColumn("order_id", "text", required)
    .addColumn("record", "text", required)
    .addPrimaryKeyConstraint("case_orders_key", ["case_reference", "order_id"])
    .execute();
}

async function createOutbox(schema: SchemaModule): Promise<void> {
  await schema
    .createTable("outbox")
    .addColumn("id", "text", key)
    .addColumn("channel", "text", required)
    .addColumn("label", "text", required)
    .addColumn("payload", "text", required)
    .addColumn("person", "text")
    .addColumn("case_reference", "text", withCase)
    .addColumn("state", "text", required)
    .addColumn("attempts", "integer", required)
    .addColumn("due_at", "bigint", required)
    .addColumn("expires_at", "bigint")
    .addColumn("last_error", "text")
    .addColumn("queued_at", "bigint", required)
    .execute();
  await schema.createIndex("outbox_by_state").on("outbox").columns(["state", "due_at"]).execute();
  await schema.createIndex("outbox_by_case").on("outbox").column("case_reference").execute();
}

async function createRefunds(schema: SchemaModule): Promise<void> {
  await schema
    .createTable("refunds")
    .addColumn("id", "text", key)
    .addColumn("position", "integer", (column) => column.notNull().unique())
    .addColumn("case_reference", "text", required)
    .addColumn("order_id", "text", required)
    .addColumn("order_number", "text", required)
    .addColumn("amount_e4", "bigint", required)
    .addColumn("currency", "text", required)
    .addColumn("seen", "text", required)
    .addColumn("seen_as_of", "text", required)
    .addColumn("seen_refunded_e4", "bigint", required)
    .addColumn("seal", "text", required)
    .addColumn("state", "text", required)
    .addColumn("open_attempts", "integer", required)
    .addColumn("first_sent_at", "bigint")
    .addColumn("cause", "text")
    .addColumn("day", "text", required)
    .addColumn("approved_at", "bigint", required)
    .execute();
  await schema.createIndex("refunds_by_order").on("refunds").column("order_id").execute();
  await schema.createIndex("refunds_by_day").on("refunds").column("day").execute();
}
