// Direct mode's answer to a clause about how the store works.

import { SIZE_WORDS } from "../../../tools/catalog/details.ts";
import { readFilters } from "../../../tools/catalog/filters.ts";
import { queryTermsOf } from "../../../tools/catalog/query-terms.ts";
import type { PartOf } from "../../../tools/parts.ts";
import { closestQuotes } from "../../../tools/policy/closest.ts";
import { quotesOf } from "../../../tools/policy/quote.ts";
import type { Match } from "../../../tools/policy/rank.ts";
import { textOf } from "../../../tools/policy/records.ts";
import { termOf, termsOf } from "../../../tools/text/terms.ts";
import type { ToolResult } from "../../../tools/tool.ts";
import { plainOf } from "../cue.ts";
import { REFINES } from "../cues.ts";
import { NAMES_A_SUBJECT } from "../page-routes.ts";
import { hasRoute, ON_TIMING } from "../router.ts";
import { productInView, runDirectly, type Turn } from "../turn.ts";
import { CARRIES_ON, SPEAKS, SPEAKS_OF_AN_ORDER, WANTS_A_THING, WEIGHS_A_THING } from "./cues.ts";

const MIN_WORDS_OF_A_SENTENCE = 4;

export function quoteClosest(turn: Turn, question: string): ToolResult {
  const { policies } = turn.context;
  // Code put this question for a shopper who named a date, and passages that nearly tie would only bury the answer.
  if (question === ON_TIMING) return asClosest(turn, closestQuotes(policies, question, 1));
  return asClosest(turn, closestQuotes(policies, withItsStory(turn, question)));
}

/** The pages may have several size charts or none, so one is looked up with the kind of product and then checked. */
export function quoteSizeChart(turn: Turn, question: string): ToolResult {
  const product = productInView(turn);
  const query = [question, "size chart", product?.title, product?.category].filter(Boolean).join(" ");
  const quotes = closestQuotes(turn.context.policies, withItsStory(turn, query));
  const onSizes = quotes.filter(({ page, heading, text }) => SIZE_WORDS.test(`${page} ${heading} ${text}`));
  return asClosest(turn, onSizes);
}

/** A request to act has its answer already. The store's rule is added only if there is one: text alerts can be cancelled too. */
export function quoteRule(turn: Turn, rule: string): ToolResult[] {
  const match = bestMatch(turn, rule);
  if (!match || match.coverage === 0) return [];
  const { heading, blocks } = match.passage;
  const isTheRule =
    termsOf(heading).includes(termOf(rule)) || SPEAKS_OF_AN_ORDER.test(plainOf(`${heading} ${textOf(blocks)}`));
  return isTheRule ? [quoteClosest(turn, rule)] : [];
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

function bestMatch({ deps, context }: Turn, question: string): Match | undefined {
  return deps.config().verbs.quote_policy > 0 ? context.policies.closest(question, 1)[0] : undefined;
}

/**
 * Whether to try the pages once a search has found nothing. A shopper who wants a product names it in a few words or
 * says that they want it, and another sentence that touches the pages is better met by the closest passage than by "no such product".
 */
export function isWorthQuoting(turn: Turn, message: string): boolean {
  const match = bestMatch(turn, message);
  const plain = plainOf(message);
  if (!match || REFINES.test(plain)) return false;
  const hasASubject = turn.context.policies.likelihood(message) >= NAMES_A_SUBJECT;
  if (WANTS_A_THING.test(plain) || WEIGHS_A_THING.test(plain)) return hasASubject && match.coverage === 1;
  if (hasRoute(turn.reading.clauses, "product")) return hasASubject && match.coverage >= 0.3;
  const isASentence = plain.split(" ").length >= MIN_WORDS_OF_A_SENTENCE && SPEAKS.test(plain);
  return isASentence ? hasASubject || match.coverage > 1 / 3 : match.coverage > 0.5;
}

/** The title of the page just quoted, when a question such as "and how much?" carries on from it and names no product. */
export function pageBeingDiscussed({ memory, context }: Turn, question: string): string | undefined {
  if (!CARRIES_ON.test(plainOf(question)) || readFilters(question).quantity) return undefined;
  const spellings = queryTermsOf(question, context.catalog).flatMap((term) => (term.isHead ? term.spellings : []));
  const written = termsOf(question);
  const namesAProduct = context.catalog.anyInATitle(spellings.filter((term) => written.includes(term)));
  return namesAProduct ? undefined : context.policies.byIds(memory.passageIds ?? [])[0]?.page;
}
