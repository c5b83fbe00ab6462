// Direct mode's answer to a clause about how the store works.

import { readFilters } from "../../../tools/catalog/filters.ts";
import { queryTermsOf } from "../../../tools/catalog/query-terms.ts";
import type { PartOf } from "../../../tools/parts.ts";
import { closestQuotes } from "../../../tools/policy/closest.ts";
import { quotesOf } from "../../../tools/policy/quote.ts";
import type { Match } from "../../../tools/policy/rank.ts";
import { termsOf } from "../../../tools/text/terms.ts";
import type { ToolResult } from "../../../tools/tool.ts";
import { hasRoute, plainOf } from "../router.ts";
import { runDirectly, type Turn } from "../turn.ts";

const WANTS_A_THING =
  /\b(?:(?:need|want|like|after|get me|find me|got) (?:an?|some|any|new)|looking for|you (?:\w+ )?(?:have|sell|carry|stock|got)|cherche|vendez|avez vous|busco|tienen|venden|suche|haben sie)\b/;
/** What is said of a product that is not yet bought: its price, its measures, and whether it is the right one. */
const WEIGHS_A_THING =
  /\b(?:prices?|rates?|cost of|buy|sizes? (?:of|for|is|are|available)|dimensions?|inch(?:es)?|\d+ ?x? \d+|which (?:one|is|type)|best|good for|suitable|recommend|suggest|difference between|(?:this|the|a|any|which) products?)\b/;
/** A pronoun or a question word, which the name of a product seldom has. */
const SPEAKS =
  /\b(?:i|im|ive|my|we|our|you|u|your|it|its|they|there|theres|is|are|can|do|does|will|how|what|whats|when|where|who|why|je|jai|mon|ma|mes|vous|il|elle|est|sont|comment|quand|mi|puedo|como|cuando|ich|mein\w*|wie|wann)\b/;
const MIN_WORDS_OF_A_SENTENCE = 4;
const NAMES_A_SUBJECT = 0.25;
const CARRIES_ON = /^\W*(?:and|what about|how about|what if|how much|how long)\b/i;

export function quoteClosest(turn: Turn, question: string): ToolResult {
  return asClosest(turn, closestQuotes(turn.context.policies, withItsStory(turn, question)));
}

/** Whether the rule covers this shopper is a person's call. They get the same words again. */
export function quoteAgain(turn: Turn): ToolResult {
  const ids = turn.memory.passageIds ?? [];
  const passages = turn.context.policies.byIds(ids).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  return asClosest(turn, quotesOf(passages));
}

/** Keywords cannot tell when the pages are silent, so the quote is marked as the closest and a person is offered. */
function asClosest(turn: Turn, quotes: PartOf<"quote">[]): ToolResult {
  // The call is made even though the quotes are at hand, so that the verb map and the trace cover them.
  const { view, parts } = runDirectly(turn, { name: "quote_policy", input: { ids: quotes.map(({ id }) => id) } });
  const mayQuote = parts.some(({ type }) => type === "quote");
  const shown = mayQuote ? quotes.map((quote) => ({ ...quote, closest: true })) : parts;
  return { view, parts: [...shown, { type: "handoff" }] };
}

/** "It came in pieces. Can I have my money back?" is about damage, which only the other clause says. */
function withItsStory({ message, reading }: Turn, question: string): string {
  const isPutByCode = reading.clauses.some(({ route, text }) => route === "policy" && !message.includes(text));
  if (isPutByCode || hasRoute(reading.clauses, "product")) return question;
  return message.includes(question) ? message : `${message} ${question}`;
}

function bestMatch({ shop, context }: Turn, question: string): Match | undefined {
  return shop.config.verbs.quote_policy > 0 ? context.policies.closest(question, 1)[0] : undefined;
}

/** The share of a question that its closest passage says. */
export function policyCoverage(turn: Turn, question: string): number {
  return bestMatch(turn, question)?.coverage ?? 0;
}

/**
 * Whether to try the pages once a search has found nothing. A shopper who wants a product names it in a few words or
 * says that they want it, and another sentence that touches the pages is better met by the closest passage than by "no such product".
 */
export function isWorthQuoting(turn: Turn, message: string): boolean {
  const match = bestMatch(turn, message);
  if (!match) return false;
  const plain = plainOf(message);
  const hasASubject = turn.context.policies.likelihood(message) >= NAMES_A_SUBJECT;
  if (WANTS_A_THING.test(plain) || WEIGHS_A_THING.test(plain)) return hasASubject && match.coverage === 1;
  if (hasRoute(turn.reading.clauses, "product")) return hasASubject && match.coverage >= 0.3;
  const isASentence = plain.split(" ").length >= MIN_WORDS_OF_A_SENTENCE && SPEAKS.test(plain);
  return isASentence ? hasASubject || match.coverage > 1 / 3 : match.coverage > 0.5;
}

/** The title of the page just quoted, when a question such as "and how much?" carries on from it and names no product. */
export function pageBeingDiscussed({ memory, context }: Turn, question: string): string | undefined {
  if (!CARRIES_ON.test(question) || readFilters(question).quantity) return undefined;
  const spellings = queryTermsOf(question, context.catalog).flatMap((term) => (term.isHead ? term.spellings : []));
  const written = termsOf(question);
  const namesAProduct = context.catalog.anyInATitle(spellings.filter((term) => written.includes(term)));
  return namesAProduct ? undefined : context.policies.byIds(memory.passageIds ?? [])[0]?.page;
}
