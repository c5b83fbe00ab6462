// The founder's own answers, in the state database. publish.ts turns them into passages.

import { randomUUID } from "node:crypto";
import type { Shop } from "../../shop/open.ts";
import type { AnswerRow } from "../../state/console-tables.ts";
import type { StateDb } from "../../state/open.ts";
import type { Audit } from "../audit/log.ts";

export type Draft = Pick<AnswerRow, "id" | "question" | "text" | "turn_id">;

/** The id is made with the form, so a form that is sent twice saves one answer. */
export function newDraft(question: string, turnId: string | null): Draft {
  return { id: randomUUID(), question, text: "", turn_id: turnId };
}

export function findAnswer(db: StateDb, id: string): Promise<AnswerRow | undefined> {
  return db.selectFrom("answers").selectAll().where("id", "=", id).executeTakeFirst();
}

export function readLiveAnswers(db: StateDb): Promise<AnswerRow[]> {
  return db.selectFrom("answers").selectAll().where("withdrawn_at", "is", null).orderBy("id").execute();
}

/** Each live answer's heading, and the shopper's question that it was written for. */
export async function readAnsweredQuestions(db: StateDb): Promise<string[]> {
  const rows = await db
    .selectFrom("answers")
    .leftJoin("turns", "turns.id", "answers.turn_id")
    .select(["question", "message"])
    .where("withdrawn_at", "is", null)
    .execute();
  return rows.flatMap(({ question, message }) => (message ? [question, message] : [question]));
}

/** Also brings back an answer that was withdrawn. */
export function saveAnswer(shop: Shop, audit: Audit, draft: Draft): Promise<void> {
  const { question, text } = draft;
  const changes = { question, text, withdrawn_at: null, updated_at: shop.now() };
  return shop.state.durableTransaction(async (transaction) => {
    const saved = await transaction
      .insertInto("answers")
      .values({ ...draft, ...changes })
      .onConflict((conflict) =>
        conflict
          .column("id")
          .doUpdateSet(changes)
          .where((row) =>
            row.or([
              row("answers.question", "<>", question),
              row("answers.text", "<>", text),
              row("answers.withdrawn_at", "is not", null),
            ]),
          ),
      )
      .returning("id")
      .executeTakeFirst();
    if (saved) await audit(transaction, "answer", `Published the answer “${text}”`);
  });
}

export function withdrawAnswer(shop: Shop, audit: Audit, id: string): Promise<void> {
  return shop.state.durableTransaction(async (transaction) => {
    const withdrawn = await transaction
      .updateTable("answers")
      .set({ withdrawn_at: shop.now(), updated_at: shop.now() })
      .where("id", "=", id)
      .where("withdrawn_at", "is", null)
      .returning("text")
      .executeTakeFirst();
    if (withdrawn) await audit(transaction, "answer", `Withdrew the answer “${withdrawn.text}”`);
  });
}
