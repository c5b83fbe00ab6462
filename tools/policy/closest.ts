// What to show for a question when no model reads the passages: the best match, any that nearly tie with it, and
// the headings of the next few.

import type { PartOf } from "../parts.ts";
import { shorten } from "../text/cut.ts";
import { excerptOf } from "./excerpt.ts";
import type { Policies } from "./queries.ts";
import { quotesOf } from "./quote.ts";
import type { Match } from "./rank.ts";
import { type Passage, textOf } from "./records.ts";

type Quote = PartOf<"quote">;

/** About two screens of a phone. */
const MAX_LENGTH = 2000;
const MAX_PASSAGES = 3;
const MAX_OTHERS = 5;
const NEAR_TIE = 0.7;

export function closestQuotes(policies: Policies, question: string, maxPassages = MAX_PASSAGES): Quote[] {
  const [best, ...rest] = policies.closest(question, MAX_PASSAGES + MAX_OTHERS);
  if (!best) return [];
  const first = excerptOf(best.passage, question, MAX_LENGTH);
  const shown = [first];
  for (const { passage } of rest.slice(0, maxPassages - 1).filter((match) => nearlyTies(match, best))) {
    if (lengthOf(quotesOf([...shown, passage])) <= MAX_LENGTH) shown.push(passage);
  }

  const quotes = quotesOf(shown);
  const unseen = rest.map(({ passage }) => passage).filter(({ id }) => !quotes.some((quote) => quote.id === id));
  const offered = [...(first === best.passage ? [] : [best.passage]), ...unseen].slice(0, MAX_OTHERS);
  const others = offered.map((passage) => offerOf(passage, [...shown, ...offered]));
  return quotes.map((quote) => (quote === quotes.at(-1) && others.length > 0 ? { ...quote, others } : quote));
}

function nearlyTies(match: Match, best: Match): boolean {
  if (!best.isAsked) return match.score >= best.score * NEAR_TIE;
  return !best.passage.isOwnAnswer && match.score > best.score;
}

function lengthOf(quotes: Quote[]): number {
  return quotes.reduce((length, { text }) => length + text.length + 1, 0);
}

/** Parts of one section share its heading, so their first words tell them apart. */
function offerOf(passage: Passage, beside: Passage[]): NonNullable<Quote["others"]>[number] {
  const { id, heading, page, blocks } = passage;
  const isRepeated = beside.some((other) => other.id !== id && other.heading === heading && other.page === page);
  return { id, heading: isRepeated ? `${heading}: ${shorten(textOf(blocks), 40)}` : heading, page };
}
