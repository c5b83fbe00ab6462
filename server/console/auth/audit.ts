// Each change is written here in the transaction that makes it, so there is never one without the other.

import { randomUUID } from "node:crypto";
import type { StateDb } from "../../db/state.ts";

const SESSION_LABEL_LENGTH = 6;

export type AuditAction =
  | "sign_in"
  | "sign_out"
  | "verb"
  | "pause"
  | "setting"
  | "import"
  | "knowledge"
  | "answer"
  | "case"
  | "refund"
  | "outbox";

/** Writes one session's entries. `detail` is a sentence that holds nothing of a shopper's. */
export type Audit = (transaction: StateDb, action: AuditAction, detail: string) => Promise<void>;

export function createAudit(sessionId: string, now: () => number): Audit {
  const session = sessionId.slice(0, SESSION_LABEL_LENGTH);
  return async (transaction, action, detail) => {
    const entry = { id: randomUUID(), at: now(), session, action, detail };
    await transaction.insertInto("audit").values(entry).execute();
  };
}

export async function hasAnyoneSignedIn(db: StateDb): Promise<boolean> {
  const entry = await db.selectFrom("audit").select("id").where("action", "=", "sign_in").limit(1).executeTakeFirst();
  return entry !== undefined;
}
