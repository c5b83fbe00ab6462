// Reads a record's sentence for what it vouches for. There is no end to the ways of denying or narrowing a thing
// ("unsuitable", "faux", "on the top rack"), so prose may leave out only the words that are known to do neither.

import { isGoods, isMaterial } from "../../../tools/catalog/goods.ts";
import { describes } from "../../../tools/catalog/word-roles.ts";
import { sentencesOf } from "../../../tools/text/cut.ts";
import { termOf, wordList } from "../../../tools/text/terms.ts";
import { having, oneOf } from "./patterns.ts";
import { plainWordsOf, spelledOneWay } from "./spelling.ts";

export interface Statement {
  words: string[];
  /** Prose may use the words only in a clause that also has all of these. */
  conditions: string[];
  /** Each is said whole or not at all, and narrows nothing else: "copper-colored", "twist-action". */
  compounds: string[][];
}

/** These say something only together with the word before them. */
export const QUALIFIER = /^(?:free|safe|proof|resistant|friendly|certified|approved|included)$/;

const JOINING = new Set(
  wordList("a an the this these it its they is are has have and or of in on for from to that about yes"),
);
/** Beside goods, materials, colors and measures. Before adding a word, try to deny or narrow something with it. */
const ONLY_DESCRIBING = new Set(
  wordList(`
    made crafted built come include feature hold keep stand measure weigh open fold carry carries
    material fabric capacity weight dimensions height width depth length volume details specifications specs
    description care tall high wide deep long thick hot cold hours drinks coffee tea water lunch food
    glossy matte smooth soft sturdy durable strong light lightweight heavy duty slim compact classic modern stylish
    elegant beautiful premium quality natural pure solid genuine organic recycled reusable portable comfortable
    breathable flat round square straight curved tapered clear double single wall walled vacuum insulated insulation
    stainless woven knit stitched padded lined reinforced adjustable removable collapsible retractable rechargeable
    wireless waterproof leakproof unisex hand machine wash handmade everyday travel camp handle lid straw pocket
    zipper zippered strap base rim body frame side front interior shoulder crew neck hood closure collar barrel shell lining trim
  `),
);
/** A cross, a footnote's star or a question mark may take back what the words say. */
const ONLY_STATES = /^[\p{L}\p{M}\p{N}\s.,;:!'’"“”″()%&/×°™®•·✓✔–—-]*$/u;
const NEXT_PART = /\bwith\b|\band(?= an? )/i;
const COMPOUND = /(?<!\p{L})\p{L}+(?:-\p{L}+)+/gu;
/** "Holds 16 oz, enough for a latte" is complete at its comma. */
const OPENING_FIGURES = /^\s*(?:holds|measures|weighs) \d[^,;]*?(?=, |;| and )/i;
/** In "a lid sold separately", the last word is not the thing. */
const MAY_BE_A_VERDICT = /(?:ed|ly|ble|al|ing)$/;

const LEAVES_OUT = "separately|optional|exclud\\w+|not (?:included|supplied|provided|recommended|advised)";
const DENIES_WHAT_FOLLOWS = having(
  oneOf("not no never neither nor cannot without avoid except unsuitable unsafe incompatible lacks?"),
  `${oneOf("is are do does ca wo should must")}nt|(?:keep|kept) (?:\\w+ ){0,2}(?:out of|away)`,
);
const DENIES_IT_ALL = having(LEAVES_OUT, "(?:no|not|none|false|n|n a|0)$");
const IS_A_HEADING = new RegExp(`:$|^(?:\\w+ )?(?:${LEAVES_OUT})(?: \\w+)?$`, "i");
const ONLY_ANNOUNCES = new RegExp(
  `^(?:${oneOf("key main product item technical more quick")} )?` +
    `${oneOf("features highlights details overview description specifications specs information info facts benefits")}:$`,
  "i",
);
/** "No plastic, just steel" denies no steel. */
const TURNS_TO_WHAT_IS = /[,;] (?:just|only|simply) .*/i;

/** A sentence of a list is read after its heading, which may be "Not included:". */
export function sentencesIn(lines: string[]): string[] {
  let heading = "";
  return lines.flatMap(sentencesOf).flatMap((sentence) => {
    if (!IS_A_HEADING.test(sentence)) return spelledOneWay(`${heading} ${sentence}`);
    heading = ONLY_ANNOUNCES.test(sentence) ? "" : sentence;
    return spelledOneWay(sentence);
  });
}

/** The words that a sentence plainly denies. */
export function deniedIn(sentence: string): string[] {
  const words = plainWordsOf(sentence);
  const text = words.join(" ");
  if (DENIES_IT_ALL.test(text)) return words;
  const denial = DENIES_WHAT_FOLLOWS.exec(text);
  if (!denial) return [];
  const affirmed = plainWordsOf(TURNS_TO_WHAT_IS.exec(sentence)?.[0] ?? "");
  const denied = text.slice(denial.index).split(" ");
  return affirmed.length < denied.length ? denied.slice(0, denied.length - affirmed.length) : denied;
}

/** "A mug with a cork base" is two statements. `names` are the words of the product's title. */
export function statementsIn(sentence: string, names: Set<string>): Statement[] {
  if (!ONLY_STATES.test(sentence) || deniedIn(sentence).length > 0) return [];
  const parts = sentence.split(NEXT_PART).map((part) => statementOf(part, names));
  const shared = parts.filter(narrowsTheOthers).flatMap(({ conditions }) => conditions);
  const figures = OPENING_FIGURES.exec(sentence)?.[0];
  return [
    ...parts.map((part) => ({ ...part, conditions: [...part.conditions, ...shared] })),
    ...(figures ? [statementOf(figures, names)] : []),
  ];
}

function statementOf(text: string, names: Set<string>): Statement {
  const conditionsIn = (words: string[]): string[] =>
    words.filter((word, index) => !names.has(word) && !mayBeLeftOut(words, index));
  const compounds = (text.match(COMPOUND) ?? []).map(plainWordsOf);
  return {
    words: plainWordsOf(text),
    conditions: conditionsIn(plainWordsOf(text.replace(COMPOUND, " "))),
    compounds: compounds.filter((words) => conditionsIn(words).length > 0),
  };
}

function mayBeLeftOut(words: string[], index: number): boolean {
  const [word = "", after = ""] = words.slice(index, index + 2);
  // "Dishwasher safe" is a whole claim, which leaves its neighbours as they are.
  if (QUALIFIER.test(after) || (QUALIFIER.test(word) && index > 0)) return !/^(?:\w+ly|almost|semi)$/.test(word);
  const term = termOf(word);
  // Not by its stem, or "removable" would stand for "removed".
  const isListed = JOINING.has(word) || ONLY_DESCRIBING.has(word) || ONLY_DESCRIBING.has(word.replace(/s$/, ""));
  return isListed || describes(word) || isMaterial(term) || isGoods(term);
}

/** A part that ends on a thing adds to the others. "Shown", "works" and "the lid removed" narrow them. */
function narrowsTheOthers({ words, conditions }: Statement, position: number): boolean {
  const last = words.at(-1) ?? "";
  if (!conditions.includes(last)) return false;
  const opensLikeAThing = /^an?$/.test(words[0] ?? "") || (position > 0 && last.endsWith("s"));
  return !opensLikeAThing || MAY_BE_A_VERDICT.test(last);
}

/** The statement's runs of words that a clause with these terms may use. */
export function runsLentTo(said: Set<string>, { words, conditions, compounds }: Statement): string[][] {
  const isSaid = (word: string): boolean => said.has(termOf(word));
  if (!conditions.every(isSaid)) return [];
  const withheld = compounds.filter((compound) => !compound.every(isSaid));
  const text = withheld.reduce(
    (rest, compound) => rest.replaceAll(` ${compound.join(" ")} `, " | "),
    ` ${words.join(" ")} `,
  );
  return text.split("|").map(wordList);
}
