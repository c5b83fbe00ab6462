// The founder's own answers, as stored. server/sources/founder-answers.ts turns them into passages.

import { randomUUID } from "node:crypto";
import { codeTerm } from "../../../tools/text/terms.ts";
import { type State, type StateDb, takeLock } from "../../db/state.ts";
import type { AnswerRow } from "../../db/state-tables/console.ts";
import { extractSubject, isSame } from "../../digest/likeness.ts";
import type { Audit } from "../ui/context.ts";

export type Draft = Pick<AnswerRow, "id" | "question" | "text" | "turn_id">;

/** The id is made with the form, so a form that is sent twice saves one answer. */
export function newDraft(question: string, turnId: string | null): Draft {
  return { id: randomUUID(), question, text: "", turn_id: turnId };
}

export function findAnswer(db: StateDb, id: string): Promise<AnswerRow | undefined> {
  return db.selectFrom("answers").selectAll().where("id", "=", id).executeTakeFirst();
}

/** What the founder chose about live answers to questions that look like this one. */
type Choice = "replace" | "keep";

/** `similar` are live answers that may be to the same question. With any, nothing was saved. */
type Saved = { similar: AnswerRow[]; replaced: number };

/**
 * Also brings back an answer that was withdrawn. A live answer under the same words is withdrawn. Code cannot tell
 * whether "When do you ship?" is "Where do you ship?", so the founder chooses for one that is only similar.
 */
export function saveAnswer(state: State, now: number, audit: Audit, draft: Draft, choice?: Choice): Promise<Saved> {
  const { question, text } = draft;
  const changes = { question, text, withdrawn_at: null, updated_at: now };
  return state.durableTransaction(async (transaction) => {
    const { same, similar } = await findRivals(transaction, draft);
    if (similar.length > 0 && !choice) return { similar, replaced: 0 };
    const replaced = choice === "replace" ? [...same, ...similar] : same;
    for (const { id } of replaced) await withdraw(transaction, now, audit, id);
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
    return { similar: [], replaced: replaced.length };
  });
}

/** It takes a lock, so that two answers which are published at once meet each other. */
async function findRivals(transaction: StateDb, draft: Draft): Promise<Record<"same" | "similar", AnswerRow[]>> {
  await takeLock(transaction, "answers");
  const live = await transaction.selectFrom("answers").selectAll().where("withdrawn_at", "is", null).execute();
  const toWording = ({ question }: Draft): string => codeTerm(question) || question;
  const isSameWording = (other: Draft): boolean => toWording(other) === toWording(draft);
  const others = live.filter(({ id }) => id !== draft.id);
  // The founder chose when it was published, and is not asked again at each edit of its text.
  const isSettled = live.some((one) => one.id === draft.id && isSameWording(one));
  const isSimilar = (other: Draft): boolean =>
    (draft.turn_id !== null && other.turn_id === draft.turn_id) ||
    isSame(extractSubject(other.question), extractSubject(draft.question));
  return {
    same: others.filter(isSameWording),
    similar: isSettled ? [] : others.filter((other) => !isSameWording(other) && isSimilar(other)),
  };
}

export function withdrawAnswer(state: State, now: number, audit: Audit, id: string): Promise<void> {
  return state.durableTransaction((transaction) => withdraw(transaction, now, audit, id));
}

async function withdraw(transaction: StateDb, now: number, audit: Audit, id: string): Promise<void> {
  const withdrawn = await transaction
    .updateTable("answers")
    .set({ withdrawn_at: now, updated_at: now })
    .where("id", "=", id)
    .where("withdrawn_at", "is", null)
    .returning("text")
    .executeTakeFirst();
  if (withdrawn) await audit(transaction, "answer", `Withdrew the answer “${withdrawn.text}”`);
}
