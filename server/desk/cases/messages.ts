import { sql } from "kysely";
import type { CaseMessageRow, CaseRow } from "../../state/desk-tables.ts";
import type { StateDb } from "../../state/open.ts";

/** Reads a case, and makes any other transaction on it wait for this one. Its conversation is locked first, if at all. */
export function lockCase(db: StateDb, reference: string): Promise<CaseRow | undefined> {
  return db
    .updateTable("cases")
    .set({ updated_at: sql`updated_at` })
    .where("reference", "=", reference)
    .returningAll()
    .executeTakeFirst();
}

/** Everything that changes both takes the conversation first, so that no two transactions wait on each other. */
export async function lockCaseAndConversation(db: StateDb, reference: string): Promise<CaseRow | undefined> {
  await db
    .updateTable("conversations")
    .set({ updated_at: sql`updated_at` })
    .where("id", "in", db.selectFrom("cases").select("conversation_id").where("reference", "=", reference))
    .execute();
  return lockCase(db, reference);
}

export function readMessages(db: StateDb, reference: string): Promise<CaseMessageRow[]> {
  return db
    .selectFrom("case_messages")
    .selectAll()
    .where("case_reference", "=", reference)
    .orderBy("position")
    .execute();
}

/** Changes when the shopper writes again or the case turns urgent, and with nothing that the founder does. */
export function buildReadMark({ is_urgent }: CaseRow, messages: CaseMessageRow[]): string {
  return `${messages.filter(({ author }) => author === "shopper").length}:${is_urgent}`;
}
