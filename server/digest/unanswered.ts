// Questions that the records had no answer to, grouped by the words that they share.

import { sql } from "kysely";
import { isByShopper } from "../conversations/turns.ts";
import type { StateDb } from "../db/state.ts";
import { type AskAgainDeps, findAnsweredTurns } from "./ask-again.ts";
import { extractSubject, isAlike, type Subject } from "./likeness.ts";

/** Of different wordings, the commonest and then the latest. It bounds the work, whatever the traffic. */
const MAX_WORDINGS = 1000;
const MAX_ALIKE = 5;
/** Asking again takes as long as a turn, so it is for the top of the list and for what the founder has written on. */
const TOP_WORDINGS = 40;
const MAX_ASKED_AGAIN = 200;

export const LACK_LABELS = { no_product: "No product matched", sold_out: "Sold out", not_made: "Not made" };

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

type Wording = Omit<Unanswered, "alike">;

/** A question is left out once asking it again would get an answer. */
export async function readUnanswered(deps: AskAgainDeps, fromDay: string, toDay: string): Promise<Unanswered[]> {
  const wordings = await readWordings(deps.state.db, fromDay, toDay);
  const answered = await findAnsweredTurns(deps, await chooseTurnsToAsk(deps.state.db, wordings));
  const groups: Unanswered[] = [];
  const byCode = new Map<string, SubjectIndex<Unanswered>>();
  for (const wording of wordings.filter(({ turnId }) => !answered.has(turnId))) {
    const subject = extractSubject(wording.question);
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

/** "Is it lead free?" is another question for each product, and the stored Answer names the product. */
function readWordings(db: StateDb, fromDay: string, toDay: string): Promise<Wording[]> {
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
    .where(isByShopper())
    .groupBy(["gap", "message", sql`CASE WHEN gap = 'not_listed' THEN answer END`])
    .orderBy("times", "desc")
    .orderBy(({ fn }) => fn.max("started_at"), "desc")
    .orderBy("message")
    .limit(MAX_WORDINGS)
    .$narrowType<{ code: string }>()
    .execute();
}

async function chooseTurnsToAsk(db: StateDb, wordings: Wording[]): Promise<string[]> {
  const answers = await db
    .selectFrom("answers")
    .leftJoin("turns", "turns.id", "answers.turn_id")
    .select(["question", "message"])
    .where("withdrawn_at", "is", null)
    .execute();
  const written = new SubjectIndex<true>();
  for (const { question, message } of answers) {
    for (const text of [question, message ?? question]) written.add(extractSubject(text), true);
  }
  const chosen = wordings.filter(
    ({ question }, place) => place < TOP_WORDINGS || written.find(extractSubject(question), () => true),
  );
  return chosen.slice(0, MAX_ASKED_AGAIN).map(({ turnId }) => turnId);
}

export interface Wanted {
  /** A shopper's question, or a product and its option. */
  label: string;
  lack: keyof typeof LACK_LABELS;
  times: number;
}

/** What shoppers asked for and could not buy, commonest first. `unanswered` is that of the same days. */
export async function readWanted(
  db: StateDb,
  fromDay: string,
  toDay: string,
  unanswered: Unanswered[],
  limit: number,
): Promise<Wanted[]> {
  const options = await db
    .selectFrom("wanted_options")
    .select(({ fn }) => ["label", "stock as lack", fn.countAll<number>().as("times")])
    .where("day", ">=", fromDay)
    .where("day", "<=", toDay)
    .groupBy(["label", "stock"])
    .orderBy("times", "desc")
    .orderBy("label")
    .limit(limit)
    .execute();
  const products = unanswered
    .filter(({ code }) => code === "no_products")
    .map(({ question, times }): Wanted => ({ label: question, lack: "no_product", times }));
  return [...products, ...options].sort((a, b) => b.times - a.times).slice(0, limit);
}

function addToGroup(group: Unanswered, { question, times }: Wording): void {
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
