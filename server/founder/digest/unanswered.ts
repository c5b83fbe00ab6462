// Questions that the records had no answer to, grouped by the words that they share.

import { isAlike, isSame, subjectOf } from "../../ask/likeness.ts";
import type { Shop } from "../../shop/open.ts";
import { readAnsweredQuestions } from "../answers/records.ts";
import { SubjectIndex } from "./subjects.ts";

/** Of different wordings, the commonest and then the latest. It bounds the work, whatever the traffic. */
const MAX_WORDINGS = 1000;
const MAX_ALIKE = 5;

export interface Unanswered {
  /** The group's commonest wording. */
  question: string;
  /** The notice that the shopper got. */
  code: string;
  times: number;
  /** A turn that asked it. */
  turnId: string;
  /** Other wordings in the group. */
  alike: string[];
}

/** A question that the founder has since written an answer to is left out. */
export async function readUnanswered(shop: Shop, fromDay: string, toDay: string): Promise<Unanswered[]> {
  const answered = new SubjectIndex<string>();
  for (const question of await readAnsweredQuestions(shop.state.db)) answered.add(subjectOf(question), question);
  const groups: Unanswered[] = [];
  const byCode = new Map<string, SubjectIndex<Unanswered>>();
  for (const wording of await readWordings(shop, fromDay, toDay)) {
    const subject = subjectOf(wording.question);
    // The stricter test, since this hides a question.
    if (answered.find(subject, isSame) !== undefined) continue;
    const subjects = byCode.get(wording.code) ?? new SubjectIndex();
    byCode.set(wording.code, subjects);
    const group = subjects.find(subject, isAlike);
    if (group) {
      addToGroup(group, wording);
      continue;
    }
    const first = { ...wording, alike: [] };
    groups.push(first);
    subjects.add(subject, first);
  }
  return groups.toSorted((a, b) => b.times - a.times);
}

function readWordings(shop: Shop, fromDay: string, toDay: string): Promise<Omit<Unanswered, "alike">[]> {
  return shop.state.db
    .selectFrom("turns")
    .select(({ fn }) => [
      "message as question",
      "gap as code",
      fn.countAll<number>().as("times"),
      fn.min("id").as("turnId"),
    ])
    .where("day", ">=", fromDay)
    .where("day", "<=", toDay)
    .where("gap", "is not", null)
    .groupBy(["gap", "message"])
    .orderBy("times", "desc")
    .orderBy(({ fn }) => fn.max("started_at"), "desc")
    .orderBy("message")
    .limit(MAX_WORDINGS)
    .$narrowType<{ code: string }>()
    .execute();
}

function addToGroup(group: Unanswered, { question, times }: Omit<Unanswered, "alike">): void {
  group.times += times;
  const isListed = [group.question, ...group.alike].some((other) => other.toLowerCase() === question.toLowerCase());
  if (!isListed && group.alike.length < MAX_ALIKE) group.alike.push(question);
}
