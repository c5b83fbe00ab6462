// The wordings by which direct mode tells what a clause points at, in the plain text of that clause.

import { termsOf } from "../../../tools/text/terms.ts";
import { cue } from "../cue.ts";

export const POSITIONS = [cue(/first|1st/), cue(/second|2nd/), cue(/third|3rd/), cue(/fourth|4th/)];
export const POINTS_AT_A_CARD = cue(
  /(the|^(and )?) ?(first|1st|second|2nd|third|3rd|fourth|4th|last) (one|two)/,
  /the (first|1st|second|2nd|third|3rd|fourth|4th|last|cheap\w+|pricier|(more|less|least) expensive)( one| two|$| in| and| or)/,
  /^cheapest one|which( one)? is (the )?(cheap\w+|(more|less|least) expensive)$/,
);
export const POINTS_AT_THE_PAGE = cue(/this|these/);
export const POINTS_AT_ONE_THING = cue(/^(and |so )?(is|does|will|can|how \w+ is) (it|this)/);
export const POINTS_BACK = cue(/it|its|they|them|those|both|that one|is that|does that|which ones?/);
export const ASKS_A_MEASURE = cue(/^(and |so )?how (many|big|large|small|tall|high|wide|deep|heavy|thick)/);
export const ASKS_ABOUT_ONE = /\b(?:is|are|does|do|can|will|whats|about) (?:the|your) (.+)/;
export const ASKS_OF_WHAT_IS_SHOWN = /^(?:and |so )?(?:is|are|does|do|can|will|what|whats|how)\b(?! you)/;
/** What a shopper asks of a product already on screen. */
export const FOLLOW_UP = new Set(
  termsOf(`
    size color minimum moq lead time setup material weight dimension logo print cost piece unit instead left make
    change only take
  `),
);
/** A store has a rule on these, and a product may have its own figure. */
export const ALSO_ON_A_RECORD = cue(/minimum|moq|warranty|guarantee/);

/** For `replace`. "Small" is a size only where it plainly is one: not in "shirts for a small team". */
export const A_SIZE =
  /\b(?:(?:in )?(?:an? )?(?:size )?(?:[2-6] ?xl|x+[sl]|(?:extra|x+) (?:small|large))|(?:in size|in|size) (?:an? )?(?:small|medium|large|[sml]))\b/g;

export const WIDENS = cue(/sell|everything|anything|else|products|catalog/);
export const BROWSES = cue(/sell|have|carry|products?|catalog|everything|anything|recommend|browse|ideas/);
export const NARROWS = cue(/ones$/);
export const REJECTS = /^(?:no )?(?:not|no|anything but|(?:i )?dont want) (?:the |any |an? )?([a-z]+(?: [a-z]+)?)$/;
/** It says what the thing is for, and not what it is. */
export const DESCRIBES_A_USE = cue(/(something|anything) (to|that|for)/);

export const WANTS_A_THING = cue(
  /(need|want|like|after|get me|find me|got) (an?|some|any|new)|looking for|you (\w+ )?(have|sell|carry|stock|got)/,
  /cherche|vendez|avez vous|busco|tienen|venden|suche|haben sie/,
);
/** What is said of a product that is not yet bought: its price, its measures, and whether it is the right one. */
export const WEIGHS_A_THING = cue(
  /prices?|rates?|cost of|buy|sizes? (of|for|is|are|available)|dimensions?|inch(es)?|\d+ ?x? \d+\b/,
  /which (one|is|type)|best|good for|suitable|recommend|suggest|difference between|(this|the|a|any|which) products?/,
);
/** A pronoun or a question word, which the name of a product seldom has. */
export const SPEAKS = cue(
  /i|im|ive|my|we|our|you|u|your|it|its|they|there|theres|is|are|can|do|does|will|how|what|whats|when|where|who|why/,
  /je|jai|mon|ma|mes|vous|il|elle|est|sont|comment|quand|mi|puedo|como|cuando|ich|mein\w*|wie|wann/,
);
export const CARRIES_ON = cue(
  /^(and|but|what about|how about|what if|how much|how long|its|theyre|(it|they) (is|are|was|were))/,
  /^(for |after )?\d+ ?(kgs?|kilos?|lbs?|pounds|days|weeks|months)$/,
);
/** "In order to" is no order. */
export const SPEAKS_OF_AN_ORDER = cue(/(?<!in )orders?|purchases?|items?|commandes?|pedidos?|bestellung\w*/);
