// Works out which products a clause points at: by name, by position, or as "this".

import { optionsNamedIn } from "../../../tools/catalog/options.ts";
import { cheapest } from "../../../tools/catalog/pricing.ts";
import type { Catalog, Listing } from "../../../tools/catalog/queries.ts";
import { queryTermsOf } from "../../../tools/catalog/query-terms.ts";
import { termOf, termsOf, wordsOf } from "../../../tools/text/terms.ts";
import { plainOf } from "../cue.ts";
import { ASKS_HOW_IT_WEARS, ASKS_OF_THE } from "../cues.ts";
import type { Turn } from "../turn.ts";
import * as cues from "./cues.ts";
import { comparedIn, describedIn, namedIn } from "./names.ts";

/** Empty when the clause is a new search. */
export function subjectsOf(turn: Turn, words: string): Listing[] {
  const { catalog } = turn.context;
  const plain = plainOf(words);
  const compared = turn.reading.compares ? comparedIn(words, catalog) : [];
  const named = namedIn(words, catalog);
  if (compared.length > named.length) return compared;
  if (named.length > 0) return named;
  const list = catalog.byIds(turn.memory.listIds ?? turn.memory.cardIds ?? []);
  if (list.length > 0 && cues.POINTS_AT_A_CARD.test(plain)) return pickedFrom(list, plain);

  const inView = productsInView(turn, plain);
  const described = describedIn(plain, inView, catalog);
  if (described.length > 0) return described;
  return inView.length > 0 && isAbout(inView, words, catalog) ? inView : [];
}

/** "The second one", or "this" on a product's page: code knows which product is meant. */
export function pointsAtAProduct(turn: Turn, text: string): boolean {
  const plain = plainOf(text);
  const points = cues.POINTS_AT_A_CARD.test(plain) || cues.POINTS_AT_ONE_THING.test(plain);
  return points && subjectsOf(turn, text).length > 0;
}

function isAbout(inView: Listing[], words: string, catalog: Catalog): boolean {
  const plain = plainOf(words);
  if (asksOfAPart(plain, inView, catalog)) return true;
  const points = cues.POINTS_AT_THE_PAGE.test(plain) || cues.POINTS_BACK.test(plain);
  if (points && cues.ASKS_OF_WHAT_IS_SHOWN.test(plain)) return true;
  const mayBeAboutThem = points || cues.ASKS_A_MEASURE.test(plain);
  return (mayBeAboutThem && !namesAnotherThing(words, inView, catalog)) || namesNothingNew(words, inView, catalog);
}

/** "Will the print crack?", and "is the handle big?" where a record in view speaks of a handle. */
function asksOfAPart(plain: string, inView: Listing[], catalog: Catalog): boolean {
  const [, first = "", second = ""] = ASKS_OF_THE.exec(plain) ?? [];
  const isMentioned = ({ lines }: Listing): boolean => lines.flatMap(termsOf).includes(termOf(first));
  if (!ASKS_HOW_IT_WEARS.test(plain) && !(first && inView.some(isMentioned))) return false;
  // A mug's record may well say "white", and "the white tee" is still a tee.
  return !namesAnotherThing(`${first} ${second}`, inView, catalog);
}

/** The cards last shown, unless the shopper has since come to a product's page, or says "this" on one. */
export function productsInView({ context: { catalog }, memory, pageProductId }: Turn, plain: string): Listing[] {
  const cards = catalog.byIds(memory.cardIds ?? []);
  const onPage = catalog.byIds(pageProductId ? [pageProductId] : []);
  const hasMoved = pageProductId !== memory.pageProductId;
  return onPage.length > 0 && (hasMoved || cards.length === 0 || cues.POINTS_AT_THE_PAGE.test(plain)) ? onPage : cards;
}

/** As its card shows it. */
export function priceE4Of({ variants, minimumQuantity }: Listing): number | undefined {
  return cheapest(variants, minimumQuantity)?.priceE4;
}

function pickedFrom(cards: Listing[], plain: string): Listing[] {
  const byPrice = cards.filter(priceE4Of).sort((a, b) => (priceE4Of(a) ?? 0) - (priceE4Of(b) ?? 0));
  if (/cheap|(less|least) expensive/.test(plain)) return byPrice.slice(0, 1);
  if (/pricier|more expensive/.test(plain)) return byPrice.slice(-1);
  if (/\bfirst two\b/.test(plain)) return cards.slice(0, 2);
  if (/\blast two\b/.test(plain)) return cards.slice(-2);
  const isLast = (position: number): boolean => position === cards.length - 1 && /\blast\b/.test(plain);
  return cards.filter((_, position) => cues.POSITIONS[position]?.test(plain) || isLast(position));
}

/** "Do you have a bottle like this?" points at the page, and still wants a bottle. */
function namesAnotherThing(words: string, inView: Listing[], catalog: Catalog): boolean {
  const own = new Set(inView.flatMap(({ title }) => termsOf(title)));
  const head = queryTermsOf(words, catalog).find((term) => term.isHead);
  return catalog.anyInATitle(head?.spellings.filter((term) => !own.has(term)) ?? []);
}

/** "In navy?", "what sizes?" and, once its quantity is taken out, "and just 20?". */
function namesNothingNew(words: string, inView: Listing[], catalog: Catalog): boolean {
  if (cues.WIDENS.test(plainOf(words))) return false;
  const options = new Set(optionsNamedIn(words, inView).flatMap(termsOf));
  const rest = wordsOf(words).filter((word) => !options.has(termOf(word)) && !cues.FOLLOW_UP.has(termOf(word)));
  return !queryTermsOf(rest.join(" "), catalog).some((term) => term.isHead);
}
