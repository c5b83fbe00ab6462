import type { Kysely } from "kysely";
import { key, required } from "./columns.ts";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("cap_day")
    .addColumn("id", "bigint", key)
    .addColumn("day", "text", required)
    .addColumn("timezone", "text", required)
    .execute();
}
