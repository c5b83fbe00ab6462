import type { Kysely } from "kysely";
import { key, required } from "./columns.ts";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("marks")
    .addColumn("kind", "text", required)
    .addColumn("target", "text", required)
    .addColumn("value", "text", required)
    .addPrimaryKeyConstraint("marks_key", ["kind", "target"])
    .execute();
  await schema
    .createTable("uploads")
    .addColumn("source", "text", key)
    .addColumn("batch", "text", required)
    .addColumn("description", "text", required)
    .addColumn("created_at", "bigint", required)
    .addColumn("published_at", "bigint")
    .execute();
  await schema
    .createTable("upload_records")
    .addColumn("source", "text", (column) => column.notNull().references("uploads.source").onDelete("cascade"))
    .addColumn("position", "integer", required)
    .addColumn("reading", "integer", required)
    .addColumn("entries", "text", required)
    .addPrimaryKeyConstraint("upload_records_key", ["source", "position"])
    .execute();
}
