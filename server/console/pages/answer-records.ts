// The founder's own answers, as stored. server/sources/founder-answers.ts turns them into passages.

import { randomUUID } from "node:crypto";
import type { State, StateDb } from "../../db/state.ts";
import type { AnswerRow } from "../../db/state-tables/console.ts";
import type { Audit } from "../auth/audit.ts";

export type Draft = Pick<AnswerRow, "id" | "question" | "text" | "turn_id">;

/** The id is made with the form, so a form that is sent twice saves one answer. */
export function newDraft(question: string, turnId: string | null): Draft {
  return { id: randomUUID(), question, text: "", turn_id: turnId };
}

export function findAnswer(db: StateDb, id: string): Promise<AnswerRow | undefined> {
  return db.selectFrom("answers").selectAll().where("id", "=", id).executeTakeFirst();
}

/** Also brings back an answer that was withdrawn. */
export function saveAnswer(state: State, now: number, audit: Audit, draft: Draft): Promise<void> {
  const { question, text } = draft;
  const changes = { question, text, withdrawn_at: null, updated_at: now };
  return state.durableTransaction(async (transaction) => {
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

export function withdrawAnswer(state: State, now: number, audit: Audit, id: string): Promise<void> {
  return state.durableTransaction(async (transaction) => {
    const withdrawn = await transaction
      .updateTable("answers")
      .set({ withdrawn_at: now, updated_at: now })
      .where("id", "=", id)
      .where("withdrawn_at", "is", null)
      .returning("text")
      .executeTakeFirst();
    if (withdrawn) await audit(transaction, "answer", `Withdrew the answer “${withdrawn.text}”`);
  });
}
