// Questions that the records had no answer to, grouped by the words that they share.

import type { StateDb } from "../db/state.ts";
import type { Subject } from "./likeness.ts";
import { isAlike, isSame, subjectOf } from "./likeness.ts";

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
export async function readUnanswered(db: StateDb, fromDay: string, toDay: string): Promise<Unanswered[]> {
  const answered = new SubjectIndex<string>();
  for (const question of await readAnsweredQuestions(db)) answered.add(subjectOf(question), question);
  const groups: Unanswered[] = [];
  const byCode = new Map<string, SubjectIndex<Unanswered>>();
  for (const wording of await readWordings(db, fromDay, toDay)) {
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

function readWordings(db: StateDb, fromDay: string, toDay: string): Promise<Omit<Unanswered, "alike">[]> {
  return db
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

/** Each live answer's heading, and the shopper's question that it was written for. */
async function readAnsweredQuestions(db: StateDb): Promise<string[]> {
  const rows = await db
    .selectFrom("answers")
    .leftJoin("turns", "turns.id", "answers.turn_id")
    .select(["question", "message"])
    .where("withdrawn_at", "is", null)
    .execute();
  return rows.flatMap(({ question, message }) => (message ? [question, message] : [question]));
}

function addToGroup(group: Unanswered, { question, times }: Omit<Unanswered, "alike">): void {
  group.times += times;
  const isListed = [group.question, ...group.alike].some((other) => other.toLowerCase() === question.toLowerCase());
  if (!isListed && group.alike.length < MAX_ALIKE) group.alike.push(question);
}

/** Items by the terms of their subjects, so that a question is not compared with every other word by word. */
class SubjectIndex<Item> {
  private readonly entries: { item: Item; subject: Subject }[] = [];
  private readonly byTerm = new Map<string, number[]>();

  add(subject: Subject, item: Item): void {
    for (const term of subject) {
      const places = this.byTerm.get(term) ?? [];
      places.push(this.entries.length);
      this.byTerm.set(term, places);
    }
    this.entries.push({ item, subject });
  }

  /** The earliest that is like this subject. Only those that share more than half of the shorter one's terms are tried. */
  find(subject: Subject, isLike: (a: Subject, b: Subject) => boolean): Item | undefined {
    const shared = new Uint16Array(this.entries.length);
    for (const term of subject) {
      for (const place of this.byTerm.get(term) ?? []) shared[place] = (shared[place] ?? 0) + 1;
    }
    const found = this.entries.find((other, place) => {
      const isNear = 2 * (shared[place] ?? 0) > Math.min(subject.size, other.subject.size);
      return isNear && isLike(subject, other.subject);
    });
    return found?.item;
  }
}
