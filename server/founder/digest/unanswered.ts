// Questions that the records had no answer to, grouped by the words that they share.

import { contentTermsOf } from "../../../tools/text/filler.ts";
import { termsOf } from "../../../tools/text/terms.ts";
import type { Shop } from "../../shop/open.ts";
import { readAnsweredQuestions } from "../answers/records.ts";

/** Of different wordings, the commonest and then the latest. It bounds the work, whatever the traffic. */
const MOST_WORDINGS = 1000;
const MOST_ALIKE = 5;
/** They say that something is wanted, and not what. */
const ASKING = new Set(termsOf("sell carry stock offer sale buy available find"));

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

type Terms = Set<string>;

/** A question that the founder has since written an answer to is left out. */
export async function readUnanswered(shop: Shop, fromDay: string, toDay: string): Promise<Unanswered[]> {
  const answered = (await readAnsweredQuestions(shop.state.db)).map(subjectOf);
  const groups: { terms: Terms; group: Unanswered }[] = [];
  for (const wording of await readWordings(shop, fromDay, toDay)) {
    const terms = subjectOf(wording.question);
    if (answered.some((other) => isSame(terms, other))) continue;
    const group = groups.find((other) => other.group.code === wording.code && isAlike(terms, other.terms))?.group;
    if (!group) groups.push({ terms, group: { ...wording, alike: [] } });
    else join(group, wording);
  }
  return groups.map(({ group }) => group).toSorted((a, b) => b.times - a.times);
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
    .limit(MOST_WORDINGS)
    .$narrowType<{ code: string }>()
    .execute();
}

function join(group: Unanswered, { question, times }: Omit<Unanswered, "alike">): void {
  group.times += times;
  const isListed = [group.question, ...group.alike].some((other) => other.toLowerCase() === question.toLowerCase());
  if (!isListed && group.alike.length < MOST_ALIKE) group.alike.push(question);
}

/** A question of nothing but filler is like only itself. */
function subjectOf(question: string): Terms {
  const terms = contentTermsOf(question).filter((term) => !ASKING.has(term));
  return new Set(terms.length > 0 ? terms : [question.toLowerCase()]);
}

/** "Red kayaks" is like "kayak". "Ship mugs to Canada" is not like "ship mugs to Mexico". */
function isAlike(a: Terms, b: Terms): boolean {
  const shared = countShared(a, b);
  const [fewer, more] = a.size < b.size ? [a.size, b.size] : [b.size, a.size];
  return shared === fewer ? 2 * shared >= more : shared >= 0.8 * more;
}

/** Stricter, since it hides a question. */
function isSame(a: Terms, b: Terms): boolean {
  return countShared(a, b) >= 0.8 * Math.max(a.size, b.size);
}

function countShared(a: Terms, b: Terms): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared;
}
