// Works out which products a message is about: by name, by position, or as "this".

import { MAX_CARDS } from "../../../tools/catalog/card.ts";
import { judgeKeywords } from "../../../tools/catalog/find.ts";
import { cheapest } from "../../../tools/catalog/pricing.ts";
import type { Catalog, Listing } from "../../../tools/catalog/queries.ts";
import { searchProducts } from "../../../tools/catalog/search.ts";
import { isDefinite, isStopWord } from "../../../tools/catalog/word-roles.ts";
import { isFiller, toContentTerms, toTerm, toTerms, toWords, wordList } from "../../../tools/text/terms.ts";
import { REQUESTS } from "../../../tools/text/word-lists.ts";
import type { QuestionInContext } from "../context.ts";

const MAX_WORDS = 64;
const MAX_ADJECTIVES = 2;
const MAX_FOLLOW_UP_WORDS = 4;
const POSITIONS = REQUESTS.phrases("positions").map(wordList);
const DETERMINERS = REQUESTS.words("determiners");
const PRONOUNS = REQUESTS.words("pronouns");
const JOINERS = REQUESTS.words("between compared things");

const hasAnyOf = (words: string[], list: string): boolean => REQUESTS.words(list).some((word) => words.includes(word));

/** The cards last shown, or else the page's product. Beside several cards, "this" is still the page's. */
export function findInView({ context, memory }: QuestionInContext, text: string): Listing[] {
  const { cardIds = [], pageProductId } = memory;
  const isThePage = cardIds.length === 0 || (cardIds.length > 1 && hasAnyOf(toWords(text), "this"));
  return context.catalog.byIds(pageProductId && isThePage ? [pageProductId] : cardIds);
}

export function isOnItsPage({ memory }: QuestionInContext, subjects: Listing[]): boolean {
  return subjects.length === 1 && subjects[0]?.id === memory.pageProductId;
}

/** Empty when the message neither names a product nor picks among the cards. */
export function findNamed(turn: QuestionInContext, text: string): Listing[] {
  const { context, memory } = turn;
  const words = toWords(text).slice(0, MAX_WORDS);
  const list = context.catalog.byIds(memory.listIds ?? memory.cardIds ?? []);
  const picked = pickByPlace(list, words);
  if (picked.length > 0) return picked;
  const inView = [...findInView(turn, text), ...list];
  const names = findNames(words, inView, context.catalog).slice(0, MAX_CARDS);
  const found = names
    .map((name) => findByName(name, inView, context.catalog, names.length > 1))
    .filter((products) => products.length > 0);
  // Each of several names stands for one product, and a single name for all that it fits.
  const products = found.length > 1 ? found.flatMap((fitting) => fitting.slice(0, 1)) : (found[0] ?? []);
  return [...new Map(products.map((product) => [product.id, product])).values()].slice(0, MAX_CARDS);
}

export function hasPronoun(text: string): boolean {
  return hasAnyOf(toWords(text), "pronouns");
}

/** "To Hawaii?" and "is there a fee" carry on from the last passage. "Are you hiring" is as short, and asks a new thing. */
export function isAShortFollowUp({ context }: QuestionInContext, text: string): boolean {
  const words = toWords(text);
  if (words.length > MAX_FOLLOW_UP_WORDS) return false;
  const isAWholeQuestion = hasAnyOf(words, "own subjects") && !hasPronoun(text);
  const isOnNoPage = (word: string): boolean => !isStopWord(word) && context.policies.match(word).length === 0;
  return !(isAWholeQuestion && words.some(isOnNoPage));
}

export function lowestPriceE4({ variants, minimumQuantity }: Listing): number | undefined {
  return cheapest(variants, minimumQuantity)?.priceE4;
}

/** "The second one", "the first two", "the cheaper one". */
function pickByPlace(cards: Listing[], words: string[]): Listing[] {
  const isPointing = (word: string, at: number): boolean =>
    DETERMINERS.includes(words[at - 1] ?? "") ||
    words[at + 1] === "one" ||
    (words.length <= 2 && !hasAnyOf([word], "cheaper one"));
  const said = words.filter(
    (word, at) => isPointing(word, at) || (JOINERS.includes(words[at - 1] ?? "") && POSITIONS.flat().includes(word)),
  );
  const byPrice = cards.filter(lowestPriceE4).sort((a, b) => (lowestPriceE4(a) ?? 0) - (lowestPriceE4(b) ?? 0));
  const count = words.includes("two") ? 2 : 1;
  if (hasAnyOf(said, "cheaper one") && words.includes("one") && words.includes("the")) return byPrice.slice(0, 1);
  if (hasAnyOf(said, "dearer one")) return byPrice.slice(-1);
  const places = POSITIONS.flatMap((names, place) => (names.some((name) => said.includes(name)) ? place : []));
  const last = hasAnyOf(said, "last position") ? cards.slice(-count) : [];
  return [...new Set([...places.flatMap((place) => cards.slice(place, place + count)), ...last])];
}

/** Runs of words that one title has, where the sentence treats them as a name: "the steel bottle", "oak vs ash". */
function findNames(words: string[], inView: Listing[], catalog: Catalog): string[][] {
  const wholeTitles = catalog.titledWithin(words.map(toTerm)).map(({ title }) => title);
  const names: string[][] = [];
  for (const { start, terms } of findTitleRuns(words, catalog)) {
    const before = withoutAdjectives(words.slice(0, start));
    const hasDeterminer = DETERMINERS.includes(before.at(-1) ?? "");
    const joiner = before.at(hasDeterminer ? -2 : -1) ?? "";
    // In "does it fit the bottle", the bottle is not what is asked about.
    const isSubject = hasDeterminer && before.every((word) => opensAQuestion(word) && !PRONOUNS.includes(word));
    const after = words[start + terms.length];
    // On a product's page, "glass or plastic?" is asked of that product, and so is "is this for the top or the side?".
    const isOfThisOne = inView.length === 1 && (!hasDeterminer || hasAnyOf(before.slice(0, -1), "pronouns"));
    const opensAChoice = after === "vs" || (after === "or" && !isOfThisOne && (hasDeterminer || start < 2));
    const isCompared = opensAChoice || (names.length > 0 && JOINERS.includes(joiner));
    const isWholeTitle = wholeTitles.some((title) => ` ${terms.join(" ")} `.includes(` ${title} `));
    const isOnScreen = hasDeterminer && inView.length > 1 && inView.some((product) => isCalled(product, terms));
    if (isWholeTitle || isOnScreen || isCompared || (isSubject && !isAPart(terms, inView, catalog))) names.push(terms);
  }
  return names;
}

/** "Is the" for "is the white steel". */
function withoutAdjectives(before: string[]): string[] {
  const end = before.findLastIndex(isFiller) + 1;
  return before.length - end <= MAX_ADJECTIVES && DETERMINERS.includes(before[end - 1] ?? "")
    ? before.slice(0, end)
    : before;
}

function opensAQuestion(word: string): boolean {
  return isStopWord(word) || REQUESTS.words("before a name").includes(word);
}

function* findTitleRuns(words: string[], catalog: Catalog): Generator<{ start: number; terms: string[] }> {
  const terms = words.map(toTerm);
  const known = catalog.frequencies(terms);
  const isInATitle = (at: number): boolean => Boolean(known.get(terms[at] ?? "")?.titles);
  for (let start = 0; start < words.length; start++) {
    if (isFiller(words[start] ?? "") || !isInATitle(start)) continue;
    let end = start + 1;
    while (isInATitle(end) && continuesName(words, start, end, catalog)) end++;
    yield { start, terms: terms.slice(start, end) };
    start = end - 1;
  }
}

/** A small word is part of a name only where a title has it in that very place: "beanie with logo". */
function continuesName(words: string[], start: number, at: number, catalog: Catalog): boolean {
  const termsUpTo = (end: number): string[] => words.slice(start, end).map(toTerm);
  if (!isFiller(words[at] ?? "")) return catalog.allInOneTitle(termsUpTo(at + 1));
  return at + 1 < words.length && catalog.allInOneTitle([termsUpTo(at + 2).join(" ")]);
}

/** "Is the lid plastic?" is about the product in view, though another may have "lid" in its title. */
function isAPart(terms: string[], inView: Listing[], catalog: Catalog): boolean {
  if (inView.length === 0 || inView.some((product) => isCalled(product, terms))) return false;
  const isMentioned = inView.some(({ title, lines }) =>
    toTerms([title, ...lines].join(" ")).includes(terms.at(-1) ?? ""),
  );
  if (terms.length > 1) return isMentioned && !terms.some(isDefinite);
  const isAThingSold = judgeKeywords(catalog, { words: terms.join(" ") }, true) !== "weak";
  return isMentioned || (inView.length === 1 && !(isAThingSold && terms.some(isDefinite)));
}

function isCalled({ title }: Listing, terms: string[]): boolean {
  const own = toTerms(title);
  return terms.every((term) => own.includes(term));
}

function findByName(terms: string[], inView: Listing[], catalog: Catalog, isOneOfSeveral: boolean): Listing[] {
  const fits = (product: Listing): boolean => isCalled(product, terms);
  const isWhole = ({ title }: Listing): boolean => toContentTerms(title).every((term) => terms.includes(term));
  const onScreen = inView.filter(fits);
  const fitting =
    onScreen.length > 0 ? onScreen : searchProducts(catalog, { words: terms.join(" ") }, 2 * MAX_CARDS).filter(fits);
  const exact = fitting.filter(isWhole);
  return exact.length > 0 && (terms.length > 1 || isOneOfSeveral) ? exact : fitting;
}
