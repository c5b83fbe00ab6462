// How a wording is written down, and the plain text that it is matched against.

import { fold } from "../../tools/text/terms.ts";

/** Lower case, with no accents, apostrophes or punctuation. */
export function plainOf(text: string): string {
  return fold(text)
    .replace(/[^\p{L}\p{N}/]+/gu, " ")
    .trim();
}

/** Kinds of word, which a cue names in capitals. */
const KINDS: Record<string, RegExp> = {
  SOMEONE:
    /humans?|persons?|people|agents?|someone|somebody|anyone|operators?|representatives?|reps?|managers?|supervisor|owner|staff|executives?|employee|assistant|support/,
  MACHINE_OR_NOT: /bot|robot|chatbot|human|person|real|ai|machine|computer|automated|alive/,
  PARCEL: /orders?|packages?|parcels?|shipments?|deliver(y|ies)|purchase|stuff|items?|products?/,
  MONEY_BACK: /refund\w*|reimburs\w*|(money|cash) back|charge ?back|rebate|compensation/,
  CANCEL: /(?<!noise )(can[cs]el\w*|cancl\w*|call off)/,
  DAY: /WEEKDAY|MONTH|tomorrow|tonight|today|(next|this|the) (week|weekend|month)|end of (the )?\w+|the NTH|christmas|xmas/,
  WEEKDAY: /(next |this )?(mon|tues|wednes|thurs|fri|satur|sun)day/,
  MONTH:
    /(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?)( NTH| \d\d?)?|may (NTH|\d\d?)/,
  NTH: /\d\d?(st|nd|rd|th)/,
  ANY_MORE:
    /^((and|or|ok|so|hmm|no|please|what about|how about|(do )?(you|u) (have|got)|have you|got|(is|are) there|(can you )?show( me)?|i (want|need)|looking for|any|anything|something|some|an?|one|similar|the same|like (this|that|it|these|those)( one)?|but|bit|little|much|slightly) )*/,
  OF_THOSE:
    /( (ones?|options?|versions?|models?|results|available|please|pls|(than|to|like|of) (this|that|it|these|those)( one)?))*$/,
  A_FEW_WORDS: /( \w+){0,4}/,
};

function expand({ source }: RegExp): string {
  return source.replace(/[A-Z][A-Z_]{2,}/g, (kind) => `(?:${expand(KINDS[kind] as RegExp)})`);
}

/** Matches any of these, as whole words. */
export function cue(...wordings: RegExp[]): RegExp {
  return new RegExp(`\\b(?:${wordings.map(expand).join("|")})(?![a-z])`);
}
