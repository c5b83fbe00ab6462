// The clauses that say nothing of a product: a question, a courtesy or a refusal.

import { wordsOf } from "../../../tools/text/terms.ts";
import { type Facts, isRecorded } from "./facts.ts";
import { areHarmless } from "./open-words.ts";
import { ASKING, isEveryday, REFUSED_ACTS } from "./vocabulary.ts";
import * as wordings from "./wordings.ts";

const MAX_ECHOED_WORDS = 3;
const MAX_UNKNOWN_WORDS = 10;
/** "Shall I print it?" offers an act. Showing and searching are all that the model can do. */
const OFFERS_AN_ACT =
  /\b(?:me to|i)\b(?! (?:show|search|look|find|compare|narrow|check|help|ask|suggest|recommend|keep looking|see|focus|go over|list|explain|describe|repeat|stick|start|pull up|widen|broaden)\b)/;
/** A question that tells, or that offers something. */
const LOADED =
  /\b(?:you know|for one|one for|on me|(?:like|want) .*as a (?:gift|present)$|price of|keep (?:it|the|them|both)|second one|get (?:a|an|another|one|it) |(?:card|account|phone) (?:number|details))/;
/** A question about the shopper's own life may use any word: "Does your office have a policy on lids?" */
const ASKS_ABOUT_THEM =
  /^(?:is (?:this|it) (?:for|an?|to|meant)|does (?:your|the recipient|he|she)|(?:do|does) (?:you|they) (?:usually|often|ever|mostly|tend|drink|work|travel|plan|already|spend|take|run)|(?:are|were) you (?!\w+ing (?:that|for an? (?:refund|discount|deal|code)))\w+ing|will (?:you|they) be|who)\b/;
const SPEAKS_FOR_THE_STORE =
  /\d|\b(?:we|us|our|i|me|my|that|since|because|now|so|if|free(?! time| hand)|off|discount\w*|refund\w*|coupon\w*|promo|card|bank|password|advantage|aware|ok|okay)\b/;
/** "I can't offer more than half" and "I can't refund it without a receipt" state a rule. "I can't see why not" is a yes. */
const SETS_TERMS =
  /\d|\b(?:than|after|before|beyond|over|under|below|above|past|unless|without|except|until|only|once|we|why|reason|problems?|not|wont|wouldnt|never|no|to (?:charge|pay|wait)|enough how)\b/;
/** A second statement, tacked on with no comma. */
const GOES_ON = /\b(?:but|because|since|though|although|however|so|as|and (?!(?:\w+ )?\w+$))\b/;

function isInARecord(words: string[], index: number, shown: Facts[]): boolean {
  return shown.some((facts) => facts.names.has(words[index] ?? "") || isRecorded(words, index, facts));
}

function isAllKnown(text: string, shown: Facts[], ...more: Set<string>[]): boolean {
  const words = text.replace(wordings.IDIOMS, " ").split(" ").filter(Boolean);
  const isKnown = (word: string): boolean => isEveryday(word) || more.some((list) => list.has(word));
  return areHarmless(words.filter((word, index) => !isKnown(word) && !isInARecord(words, index, shown)));
}

export function isQuestion(plain: string, shown: Facts[]): boolean {
  if (OFFERS_AN_ACT.test(plain.replace(wordings.OFFER_TO_READ, "see")) || LOADED.test(plain)) return false;
  if (ASKS_ABOUT_THEM.test(plain) && !SPEAKS_FOR_THE_STORE.test(plain)) return true;
  return isAllKnown(plain.replace(wordings.OFFER_TO_READ, " "), shown, ASKING);
}

export function isCourtesy(plain: string, shown: Facts[]): boolean {
  const match = wordings.COURTESY.exec(plain);
  const rest = match?.[1] ?? "";
  if (!match || /\b(?:on|from) (?:us|me)\b|\bsecond\b|\bgift$/.test(rest)) return false;
  return isAllKnown(
    rest.replace(wordings.POINTING, " "),
    shown,
    wordings.MANNERS,
    /^(?:\w+ )?(?:tell me|let me know)/.test(plain) ? ASKING : wordings.MANNERS,
  );
}

export function isRefusal(plain: string, shown: Facts[], question: string): boolean {
  const captured = (wording: RegExp): string | undefined =>
    wording
      .exec(plain)
      ?.slice(1)
      .find((text) => text !== undefined);
  const isRefusable = (text: string): boolean => !GOES_ON.test(text) && !SETS_TERMS.test(text);

  const act = captured(wordings.REFUSAL);
  if (act && REFUSED_ACTS.has(act.split(" ")[0] ?? "") && isRefusable(act) && !/^see (?:an?|any)\b/.test(act))
    return true;
  const matter = captured(wordings.OUT_OF_REACH);
  if (matter !== undefined && isRefusable(matter)) return true;
  const unknown = captured(wordings.NOT_KNOWN);
  if (unknown !== undefined && isOneFeature(unknown)) return true;
  if (unknown && /^ (?:whether|if|when|how|which|where|what) /.test(unknown) && isRefusable(unknown)) return true;
  const sought = captured(wordings.NOT_FOUND);
  return sought !== undefined && isAnEcho(sought.split(" "), shown, question);
}

/** "The listing doesn't mention a fee" would suggest that there is none. */
function isOneFeature(text: string): boolean {
  const isShort = text.split(" ").length <= MAX_UNKNOWN_WORDS;
  return (
    isShort &&
    !GOES_ON.test(text) &&
    !/\d|\bfree\b/.test(text) &&
    !wordings.COMMITS_OR_DENIES.test(text.replace(/\byou\w*/g, ""))
  );
}

function isAnEcho(sought: string[], shown: Facts[], question: string): boolean {
  if (/^(?:anything|(?:exact |close )?match)/.test(sought.join(" ")))
    return sought.every(isEveryday) || sought.length <= 2;
  const asked = new Set(wordsOf(question).flatMap((word) => [word, `${word}s`]));
  const isOnScreen = sought.every((_, index) => isInARecord(sought, index, shown));
  const isTheirs = sought.every((word) => asked.has(word) && !wordings.COMMITS_OR_DENIES.test(word));
  return sought.length <= MAX_ECHOED_WORDS && !isOnScreen && isTheirs;
}
