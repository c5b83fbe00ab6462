// Reads a budget, a quantity, an imprint, a size and exclusions out of a shopper's words. This is only their grammar:
// the words themselves are in tools/words/requests.txt.

import { parseE4 } from "../money.ts";
import { isFiller, isNegation, toTerm, toTerms, toWords } from "../text/terms.ts";
import { REQUESTS, SEARCH } from "../text/word-lists.ts";
import type { Bounds } from "./candidates.ts";
import { readCount } from "./imprint.ts";
import { isColorOrSize, toOptionTerms } from "./options.ts";
import type { Catalog } from "./queries.ts";
import { MAX_IMPRINT_COLORS, MAX_OPTIONS, MAX_QUANTITY, type Selection } from "./selection.ts";

export const MAX_LEFT_OUT = 64;
const MAX_EXCLUSIONS_READ = 12;
const MAX_OPTIONS_READ = 2;
/** How far back a "not" reaches: "I don't want to spend more than". */
const WORDS_NEGATED = 5;

export interface Search extends Bounds, Selection {
  words: string;
  /** Words that a product must not have. */
  exclude?: string[];
  /** The ids of products to leave out. */
  without?: string[];
}

/** Any phrase of a list, as whole words. */
function anyPhrase(phrases: string[]): string {
  const escaped = phrases.toSorted((a, b) => b.length - a.length).map((phrase) => phrase.replaceAll(".", "\\."));
  return String.raw`(?:(?<!\p{sc=Latin})(?:${escaped.join("|")})(?!\p{sc=Latin}))`;
}

const list = (name: string): string => anyPhrase(REQUESTS.phrases(name));
const pattern = (source: string, flags = ""): RegExp => new RegExp(source, `iu${flags}`);

/** A number that is whole in itself and measures nothing: not the 12 of "12 oz", "12.5" or "1/2". */
const UNMEASURED = String.raw`(?![\d/]|[.,]\d|[ -]?${list("measures")}|["%”'’]|[a-z])`;
const FIGURE = String.raw`(?<![\d.,])(\d+(?:[.,]\d+)*)`;
const EACH = `(?: ${list("each")})?`;
const MONEY = String.raw`(?:(?:us|r)?\p{Sc}\s?${FIGURE}|${FIGURE}\s?(?:\p{Sc}|${list("currencies")}))${EACH}`;
const AMOUNT = `(?:${MONEY}|${FIGURE}${UNMEASURED}${EACH})`;
const ROUGHLY = String.raw`:?\s?(?:${list("roughly")}\s?){0,3}`;

const ONE_COIN = pattern(`\\b(?:a|one) (?=${list("currencies")})`);
const BETWEEN = pattern(`between ${AMOUNT} and ${AMOUNT}|(?:from )?(?=\\p{Sc})${AMOUNT} ?(?:-|–|to) ?${AMOUNT}`);
const BELOW = pattern(`(?:${list("below")}|<)${ROUGHLY}${AMOUNT}`);
const AT_MOST = pattern(`${list("at most")}${ROUGHLY}${AMOUNT}|${AMOUNT} ?${list("or less")}`);
const ABOVE = pattern(`(?:${list("above")}|>) ?${AMOUNT}`);
const ANY_MONEY = pattern(MONEY);
const ABOUT_EACH = pattern(`${list("estimating")} ${FIGURE} ${list("each")}`);

/** A longer number, or one that starts with a zero, is a code. */
const COUNT = String.raw`(?<![\w.,/#$€£-])(\d{1,3}(?:,\d{3})+|[1-9]\d{0,6})`;
const QUANTITIES = [
  pattern(`${COUNT} ?${list("after a quantity")}`),
  pattern(`(?<=${list("before a quantity")}:? |, like )${COUNT}${UNMEASURED}`),
  // A leading number counts things only when a plural follows: "250 mugs", but not "501 jeans jacket".
  pattern(
    String.raw`^\W*${COUNT}${UNMEASURED}(?=\W*$| (?:[a-z-]+ ){0,3}[a-z-]+(?<![su])s\b(?! (?!with|please|for|in|by)[a-z]+\W*$))`,
  ),
];
const ANY_COUNT = pattern(`${COUNT}${UNMEASURED}`);
const COUNT_OF_AN_OPTION = pattern(String.raw`${COUNT} (?:in |size )?((?:[\p{L}\d-]+)(?: (?!and\b)\p{L}+)?)`, "g");

const COLOR = anyPhrase(SEARCH.words("colors"));
const COLORS = `${COLOR}(?:(?:,|,? and| &|/) ?${COLOR})*`;
const WITH = `(?:${list("with")} )?(?:${list("owners")} ){0,2}`;
const COUNTED_COLORS = pattern(
  String.raw`${WITH}(?<!\d)(\d\d?|${list("numbers")})[ -]?${list("color")}(?: ${list("imprint")})?`,
);
const NAMED_COLORS = pattern(`${list("with")} ${WITH}(${COLORS}) ${list("imprint")}|${list("imprint")} is (${COLORS})`);
const NO_IMPRINT = pattern(`${list("without")} (?:${list("owners")} ){0,2}${list("imprint")}`);
const AN_IMPRINT = pattern(
  `${list("with")} (?:${list("owners")} ){0,2}(?:logos?|imprint)(?![a-z])(?: on (?:it|them))?`,
);
const BLANK = pattern(list("blank"));

const THING = String.raw`\p{L}{3,}(?![\p{L}'’])`;
const EXCLUSION = pattern(
  `${list("excluding")}[ -](?!${list("excluding")} )(?:${list("before an exclusion")} ){0,2}(${THING}(?:(?: or | nor |/)${THING})*)`,
  "g",
);
const IN_AN_OPTION = /\b(?:in|size|colou?r) (?:an? )?(?:size )?((?:(?:extra|x+)[ -])?[\p{L}\d]+)/giu;
const ENDS_AN_OPTION = /^\s*(?:$|[^\p{L}\d\s/-]|(?:in|size|for|with|please|that|if)\b)/iu;
const NUMERIC_SIZE = pattern(
  String.raw`(?:${list("size")}|\bin an?|\b(?:us|uk|eu)) ?(?:us |uk |eu )?(\d\d?(?:\.5)?)${UNMEASURED}(?! ?-)`,
);
const DEADLINE = pattern(
  String.raw`${list("by")} (?:next |this |the )?(?:${list("deadlines")}(?: \d\d?(?:st|nd|rd|th)?)?|\d\d?(?:st|nd|rd|th|/\d\d?))|\bin (?:\d\d? (?:days|weeks)|time\b)`,
);
const FLAGS = ["cheapest", "dearest", "in stock", "on sale"].map((name) => pattern(list(name)));

/** A message, from which each thing that is read is taken out. */
class Remainder {
  constructor(public text: string) {}

  /** The pattern's captured values, or undefined when it is not there. */
  take(wanted: RegExp): string[] | undefined {
    const match = wanted.exec(this.text);
    if (!match) return undefined;
    this.text = this.text.replace(wanted, " ");
    return match.slice(1).filter(Boolean);
  }
}

/** The filters that a message states, and the words that are left once they are taken out. */
export function readFilters(text: string, catalog: Catalog): Search {
  const rest = new Remainder(text.replace(ONE_COIN, "1 "));
  rest.take(DEADLINE);
  const budget = readBudget(rest);
  const [size] = rest.take(NUMERIC_SIZE) ?? [];
  // Where titles speak of a logo, "with logo" describes a product, and orders no imprint.
  const imprint = /\d/.test(text) || !catalog.anyInATitle(["logo"]) ? readImprint(rest) : undefined;
  const amounts = readQuantity(rest, imprint !== undefined || BLANK.test(text));
  // Without a quantity, a "blank notebook" is a kind of notebook.
  const isBlank = (amounts.quantity || amounts.split || toWords(text).length <= 2) && rest.take(BLANK);
  const [isCheapest, isDearest, inStock, onSale] = FLAGS.map((flag) => rest.take(flag) && true);
  const exclude = readExclusions(rest, catalog);
  const options = [...findOptions(rest.text), ...(size ? [size] : [])];
  return {
    words: rest.text,
    ...budget,
    ...amounts,
    imprintColors: isBlank ? 0 : imprint,
    sort: (isCheapest && "cheapest") ?? (isDearest && "dearest"),
    inStock,
    onSale,
    exclude: exclude.length > 0 ? exclude : undefined,
    options: options.length > 0 ? options : undefined,
  };
}

/** "By Friday", "before the 14th", "in 8 days". */
export function namesADeadline(text: string): boolean {
  return DEADLINE.test(text);
}

export function hasPriceRange({ minPriceE4, maxPriceE4 }: Bounds): boolean {
  return minPriceE4 !== undefined || maxPriceE4 !== undefined;
}

function readBudget(rest: Remainder): Pick<Bounds, "minPriceE4" | "maxPriceE4"> {
  const range = rest.take(BETWEEN);
  if (range) return { minPriceE4: readAmountE4(range[0]), maxPriceE4: readAmountE4(range[1]) };
  const above = ABOVE.exec(rest.text);
  const negation = above ? findNegation(rest.text.slice(0, above.index)) : undefined;
  if (above && negation !== undefined) {
    rest.text = `${rest.text.slice(0, negation)} ${rest.text.slice(above.index + above[0].length)}`;
    return { maxPriceE4: readAmountE4(above.slice(1).find(Boolean)) };
  }
  // "Over 50" with no currency is more often an age or a count.
  const minPriceE4 = above && ANY_MONEY.test(above[0]) ? readAmountE4(rest.take(ABOVE)?.[0]) : undefined;
  const belowE4 = readAmountE4(rest.take(BELOW)?.[0]);
  // "Under $15" leaves out what costs $15, where "up to $15" does not.
  if (belowE4) return { minPriceE4, maxPriceE4: belowE4 - 1 };
  const [most] = rest.take(AT_MOST) ?? rest.take(ANY_MONEY) ?? rest.take(ABOUT_EACH) ?? [];
  return { minPriceE4, maxPriceE4: readAmountE4(most) };
}

/** Where a negation starts that bears on whatever follows this text. */
function findNegation(before: string): number | undefined {
  const clauseStart = before.search(/[^,.;!?]*$/);
  const words = [...before.matchAll(/[\p{L}'’]+/gu)].filter(({ index }) => index >= clauseStart);
  return words.slice(-WORDS_NEGATED).find(([word]) => toWords(word).some(isNegation))?.index;
}

function readImprint(rest: Remainder): number | undefined {
  if (rest.take(NO_IMPRINT)) return 0;
  const [named] = rest.take(NAMED_COLORS) ?? [];
  if (named) return named.match(pattern(COLOR, "g"))?.length;
  const counted = readCountUpTo(rest.take(COUNTED_COLORS)?.[0], MAX_IMPRINT_COLORS);
  return rest.take(AN_IMPRINT) ? (counted ?? 1) : counted;
}

/** Beside an imprint, any count is a quantity. */
function readQuantity(rest: Remainder, hasImprint: boolean): Pick<Selection, "quantity" | "split"> {
  const parts = [...rest.text.matchAll(COUNT_OF_AN_OPTION)].flatMap(({ 1: count, 2: words = "" }) => {
    const options = words.split(" ").filter((word) => toOptionTerms(word).every(isColorOrSize));
    const quantity = readCountUpTo(count, MAX_QUANTITY);
    return quantity && words.startsWith(options[0] ?? " ") ? { options, quantity, count } : [];
  });
  if (parts.length > 1 && parts.length <= MAX_OPTIONS) {
    for (const { count, options } of parts) rest.take(pattern(`${count} (?:in |size )?${options.join(" ")}`));
    return { split: parts.map(({ options, quantity }) => ({ options, quantity })) };
  }
  const found = [...QUANTITIES, ...(hasImprint ? [ANY_COUNT] : [])].find((quantity) => quantity.test(rest.text));
  return { quantity: found && readCountUpTo(rest.take(found)?.[0], MAX_QUANTITY) };
}

/** Only a word that some product has can be excluded, and not where listings negate it themselves: "non-stick". */
function readExclusions(rest: Remainder, catalog: Catalog): string[] {
  const excluded: string[] = [];
  let lookups = 0;
  rest.text = rest.text.replace(EXCLUSION, (phrase, things: string) => {
    // Each is a search of every listing for the phrase.
    if (++lookups > MAX_EXCLUSIONS_READ) return " ";
    const words = toWords(things).filter((word) => !isFiller(word));
    const known = catalog.frequencies(words.map(toTerm));
    const isAnExclusion = words.length > 0 && words.every((word) => known.has(toTerm(word)) || isColorOrSize(word));
    if (!isAnExclusion || catalog.hasPhrase(toTerms(phrase))) return phrase;
    excluded.push(...words);
    return " ";
  });
  return excluded.slice(0, MAX_LEFT_OUT);
}

/** "In navy" and "size XL". These stay among the words, so that the products which have them are the ones looked at. */
function findOptions(words: string): string[] {
  const options = [...words.matchAll(IN_AN_OPTION)].flatMap(({ 0: phrase, 1: value = "", index }) => {
    const [before, after] = [words.slice(0, index), words.slice(index + phrase.length)];
    // Neither "12 in black" nor "in small batches" chooses an option.
    const isOption = !/\d[ -]?$/.test(before) && ENDS_AN_OPTION.test(after);
    return isOption && toOptionTerms(value).every(isColorOrSize) ? value : [];
  });
  return options.slice(0, MAX_OPTIONS_READ);
}

function readAmountE4(text: string | undefined): number | undefined {
  if (!text) return undefined;
  return parseE4(text.replace(/,(?=\d{3}(?!\d))/g, "").replace(",", ".")) ?? undefined;
}

function readCountUpTo(text: string | undefined, max: number): number | undefined {
  const count = text ? readCount(text) : 0;
  return count >= 1 && count <= max ? count : undefined;
}
