// What part a word plays in a search or a title.

import { isFiller, runsOf, termOf, termsOf, wordList } from "../text/terms.ts";
import { isGoods } from "./goods.ts";
import { isColorOrSize } from "./options.ts";

/** Words about shopping, which say nothing of the product wanted. */
const SHOPPING = new Set(
  wordList(`
    available best browse buy carry catalog come comes cost costs estimate everything find good great ideas interested
    item items nice offer options order price prices pricing product products purchase quote recommend search sell sku
    stock stuff suggest total
  `),
);

/** Filler in the panel's other languages. It may be part of a name ("die cut", "eau de toilette"), so it is kept. */
const FOREIGN_FILLER = new Set(
  runsOf(`
    el la los las un una unos unas y tienen tienes tiene hay busco quiero necesito venden hola favor algun alguna que
    le les une des du et avez vous je cherche voudrais veux vendez bonjour est ce
    der die das den ein eine einen und ich suche haben habt gibt es sie ihr mochte brauche hallo bitte
    il lo gli uno avete cerco vorrei vendete ciao os um uma tem voces procuro quero ola
    het een hebben jullie ik zoek heeft у вас есть ли мне нужен нужна нужно ищу хочу купить и
    有 吗 嗎 的 我 你 你们 你們 想 要 想要 买 買 卖 賣 没有 有没有 请问 มี ไหม ครับ ค่ะ คะ ขาย อยาก ได้ 探 欲しい
  `),
);

/** What follows one of these tells more about the thing that came before it. */
const PREPOSITIONS = new Set(
  runsOf("for with without in to that which made from by on under de para con sin pour avec für mit voor met для с из"),
);

export const UNITS = new Set(
  termsOf("oz ml inch cm mm ft lb kg gram gal qt liter sq cu watt volt amp hp gb tb mah x pack count piece size color"),
);

/** Their short names mean them only after a number, so the normaliser cannot make the two one term. */
const SHORT_UNITS = ["v volt", "w watt", "a amp", "l liter", "g gram", "m meter", "in inch"].map(termsOf);

/** These follow their noun, where they would be taken for the thing itself. */
const FOREIGN_COLORS =
  /^(?:azul|azuis|roj|negr|blanc|verd|amarill|gris|bleu|roug|noir|vert|jaun|blu|ross|ner|bianc|giall|vermelh|pret|branc)h?[aeio]?s?$/;

/** Praise and occasion. A shopper who asks for a sturdy mug wants a mug, whether or not its record says so. */
const MANNER = new Set(
  termsOf(`
    awesome basic beautiful big branded bulk classic comfortable comfy company cool corporate custom customized cute
    decent durable eco elegant equipment fancy favorite friendly fun funny gear giveaway merch merchandise supplies swag huge little logo lovely luxury modern new normal
    ordinary personalized plain popular premium pretty printed promo promotional proper quality regular reliable
    reusable selling simple standard strong sturdy stylish tiny unique useful warm wholesale
  `),
);

export function namesNothing(word: string): boolean {
  return isFiller(word) || SHOPPING.has(word);
}

/** Filler that some names have: a trash can, a pull-out bed, a U lock. */
export function mayBePartOfAName(word: string): boolean {
  return /^(?:can|well|up|out|over|on|all|no|one|u|go|carry|stock|total|great|best|stuff|show|look)$/.test(word);
}

export function isPreposition(word: string): boolean {
  return PREPOSITIONS.has(word);
}

/** A product that lacks such a word is no worse a fit. */
export function isOptional(word: string): boolean {
  const isParticle = /^\p{sc=Hiragana}+$/u.test(word);
  return FOREIGN_FILLER.has(word) || PREPOSITIONS.has(word) || MANNER.has(termOf(word)) || isParticle;
}

/** A number, unit, color or size, which says what a thing is like and never what it is. */
export function describes(word: string): boolean {
  const term = termOf(word);
  return (
    /^(?:\d|[a-z]$|small$|medium$|large$)/.test(word) ||
    UNITS.has(term) ||
    isColorOrSize(term) ||
    FOREIGN_COLORS.test(word)
  );
}

/** The last noun before the first preposition that follows one: "mug" in "navy mug with a lid". -1 with no noun. */
export function headIndexOf(words: string[]): number {
  let head = -1;
  for (const [index, word] of words.entries()) {
    if (head >= 0 && isPreposition(word) && !isInsideAName(words, index)) break;
    // The last word of "hand cream" is the thing, and that of "tee cream" is its color.
    const isNoun = !describes(word) || (isGoods(termOf(word)) && !isGoods(termOf(words[head] ?? "")));
    if (isNoun && !namesNothing(word) && !isOptional(word)) head = index;
  }
  return head;
}

/** The "in" of "12 in pan" and of "plug in lamp". */
function isInsideAName(words: string[], at: number): boolean {
  const [before = "", word = ""] = [words[at - 1], words[at]];
  if (/^\d/.test(before)) return true;
  const isAnyGoods = (some: string[]): boolean => some.some((one) => isGoods(termOf(one)) && !describes(one));
  return (
    /^(?:in|on|to|under)$/.test(word) && !isAnyGoods(words.slice(0, at)) && isAnyGoods(words.slice(at + 1, at + 3))
  );
}

/** "watt" for the "w" of "60 w", and the other way round. */
export function otherNameOfUnit(word: string): string | undefined {
  const term = termOf(word);
  return SHORT_UNITS.find((names) => names.includes(term))?.find((name) => name !== term);
}
