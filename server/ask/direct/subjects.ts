// Works out which products a clause points at: by name, by position, or as "this".

import { MAX_CARDS } from "../../../tools/catalog/card.ts";
import { optionsNamedIn } from "../../../tools/catalog/options.ts";
import { cheapest } from "../../../tools/catalog/pricing.ts";
import type { Catalog, Listing } from "../../../tools/catalog/queries.ts";
import { queryTermsOf } from "../../../tools/catalog/query-terms.ts";
import { searchProducts } from "../../../tools/catalog/search.ts";
import { contentTermsOf, isFiller } from "../../../tools/text/filler.ts";
import { anyOf, termOf, termsOf, wordsOf } from "../../../tools/text/terms.ts";
import { plainOf } from "../router.ts";
import type { Turn } from "../turn.ts";

const POSITIONS = [/\b(?:first|1st)\b/, /\b(?:second|2nd)\b/, /\b(?:third|3rd)\b/, /\b(?:fourth|4th)\b/];
const POINTS_AT_A_CARD =
  /\bthe (?:first|1st|second|2nd|third|3rd|fourth|4th|last|cheap\w+|pricier|(?:more|less) expensive)(?: one| two|$| in | and | or )/;
const POINTS_AT_THE_PAGE = /\b(?:this|these)\b/;
const POINTS_BACK = /\b(?:it|its|they|them|those|both|that one|is that|does that|which one)\b/;
const ASKS_ABOUT_ONE = /\b(?:is|are|does|do|can|will|whats|about) (?:the|your) (.+)/;
/** What a shopper asks of a product already on screen. */
const FOLLOW_UP = new Set(
  termsOf(
    "size color minimum moq lead time setup material weight dimension logo print cost piece unit instead left make change",
  ),
);

/** Empty when the clause is a new search. */
export function subjectsOf(turn: Turn, words: string): Listing[] {
  const { catalog } = turn.context;
  const plain = plainOf(words);
  const cards = catalog.byIds(turn.memory.cardIds ?? []);
  const named = namedIn(words, catalog);
  if (named.length > 0) return named;
  if (cards.length > 0 && POINTS_AT_A_CARD.test(plain)) return pickedFrom(cards, plain);

  const onPage = catalog.byIds(turn.pageProductId ? [turn.pageProductId] : []);
  const hasMoved = turn.pageProductId !== turn.memory.pageProductId;
  const prefersPage = onPage.length > 0 && (hasMoved || cards.length === 0 || POINTS_AT_THE_PAGE.test(plain));
  const inView = prefersPage ? onPage : cards;
  const described = describedIn(plain, catalog);
  if (described.length > 0) return described;
  const points = POINTS_AT_THE_PAGE.test(plain) || POINTS_BACK.test(plain);
  return (points && !namesAnotherThing(words, inView, catalog)) || namesNothingNew(words, inView, catalog)
    ? inView
    : [];
}

/** Products whose whole title is in the clause. A one-word title such as "Hoodie" is a search, not a name. */
function namedIn(words: string, catalog: Catalog): Listing[] {
  const terms = contentTermsOf(words).slice(0, 32);
  if (terms.length < 2) return [];
  const said = ` ${termsOf(words).join(" ")} `;
  const named = catalog
    .candidates(`title: ${anyOf(terms)}`, {})
    .filter(({ title }) => title.includes(" ") && said.includes(` ${title} `));
  const longest = named.filter(
    ({ title }) => !named.some((other) => other.title !== title && other.title.includes(title)),
  );
  longest.sort((a, b) => said.indexOf(a.title) - said.indexOf(b.title));
  return catalog.byIds(longest.slice(0, MAX_CARDS).map(({ id }) => id));
}

function pickedFrom(cards: Listing[], plain: string): Listing[] {
  const priceOf = (card: Listing): number | undefined => cheapest(card.variants, card.minimumQuantity)?.priceE4;
  const byPrice = cards.filter(priceOf).sort((a, b) => (priceOf(a) ?? 0) - (priceOf(b) ?? 0));
  if (/cheap|less expensive/.test(plain)) return byPrice.slice(0, 1);
  if (/pricier|more expensive/.test(plain)) return byPrice.slice(-1);
  if (/\bfirst two\b/.test(plain)) return cards.slice(0, 2);
  if (/\blast\b/.test(plain)) return cards.slice(-1);
  return cards.filter((_, position) => POSITIONS[position]?.test(plain));
}

/** "Is the quencher dishwasher safe?" is about whatever the leading title words find. */
function describedIn(plain: string, catalog: Catalog): Listing[] {
  const words = wordsOf(ASKS_ABOUT_ONE.exec(plain)?.[1] ?? "");
  const end = words.findIndex((word) => isFiller(word) || !catalog.anyInATitle([termOf(word)]));
  const subject = words.slice(0, end < 0 ? words.length : end);
  return subject.length > 0 ? searchProducts(catalog, { words: subject.join(" ") }, MAX_CARDS) : [];
}

/** "Do you have a bottle like this?" points at the page, and still wants a bottle. */
function namesAnotherThing(words: string, inView: Listing[], catalog: Catalog): boolean {
  if (/^\W*(?:and |so )?(?:is|are|does|do|can|will|what|whats|how)\b(?! you)/i.test(words)) return false;
  const own = new Set(inView.flatMap(({ title }) => termsOf(title)));
  const head = queryTermsOf(words, catalog).find((term) => term.isHead);
  return catalog.anyInATitle(head?.spellings.filter((term) => !own.has(term)) ?? []);
}

/** "In navy?", "what sizes?" and, once its quantity is taken out, "and just 20?". */
function namesNothingNew(words: string, inView: Listing[], catalog: Catalog): boolean {
  if (/\b(?:sell|everything|anything|else|products|catalog)\b/i.test(words)) return false;
  const options = new Set(optionsNamedIn(words, inView).flatMap(termsOf));
  const rest = wordsOf(words).filter((word) => !options.has(termOf(word)) && !FOLLOW_UP.has(termOf(word)));
  return !queryTermsOf(rest.join(" "), catalog).some((term) => term.isHead);
}
