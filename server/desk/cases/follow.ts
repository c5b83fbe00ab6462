// A conversation goes on after its case is opened. The shopper may prove an order, or ask to cancel it, only then.

import type { Desk } from "../desk.ts";
import { notifyOfCase } from "./announce.ts";
import { gatherEvidence, saveCaseOrders } from "./evidence.ts";
import { lockCase, readMessages } from "./messages.ts";

/** Brings each open case's evidence up to date with its conversation. */
export async function refreshOpenCases(desk: Desk): Promise<void> {
  const { shop } = desk;
  const moved = await shop.state.db
    .selectFrom("cases")
    .innerJoin("conversations", "conversations.id", "conversation_id")
    .select(["reference", "email", "conversations.id", "conversations.identity", "conversations.updated_at"])
    .where("state", "in", ["waiting", "answered"])
    .whereRef("conversations.updated_at", ">", "evidence_at")
    .execute();
  for (const { reference, email, id, identity, updated_at } of moved) {
    const [first] = await readMessages(shop.state.db, reference);
    const { evidence, orders, isUrgent } = await gatherEvidence(shop, { conversationId: id, email }, first?.text ?? "");
    await shop.state.db.transaction().execute(async (db) => {
      const row = await lockCase(db, reference);
      if (!row?.conversation_id || row.state === "closed" || row.evidence_at >= updated_at) return;
      const isNewlyUrgent = isUrgent && row.is_urgent === 0;
      await db
        .updateTable("cases")
        .set({ identity, evidence: JSON.stringify(evidence), evidence_at: updated_at })
        .set(isNewlyUrgent ? { is_urgent: 1 } : {})
        .set(isNewlyUrgent && row.state === "answered" ? { state: "waiting", updated_at: shop.now() } : {})
        .where("reference", "=", reference)
        .execute();
      await saveCaseOrders(db, reference, orders);
      if (isNewlyUrgent) await notifyOfCase(desk, db, reference, "urgent");
    });
  }
}
