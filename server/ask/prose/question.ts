// A question may ask what the shopper wants. It may not tell them something, or offer what no tool can do.

import type { Facts } from "./facts.ts";
import { isAllKnown } from "./known-words.ts";
import { speaksOfTrade } from "./open-words.ts";
import { anywhere, either, having, oneOf } from "./patterns.ts";
import { ASKING } from "./vocabulary.ts";

/** "Shall I print it?" offers an act. Showing and searching are all that the model can do. */
const OFFERS_AN_ACT = new RegExp(
  `\\b(?:me to|i)\\b(?! (?:can |could )?${either(
    oneOf(`
      show search look find compare narrow check help ask suggest recommend see focus list explain describe repeat stick
      start stay widen broaden understood understand answer(?:ed)? missed clarify
    `),
    "keep looking|go over|pull up|(?:run|try|do) (?:an?|another)(?: \\w+)? search|try again",
  )}\\b)`,
);
/** The store's rules may be offered for reading, and nothing more. */
const OFFER_TO_READ = anywhere(
  "(?:see|read|check|view|show(?: you)?|look at|pull up|looking for|asking about|questions? about|know about) (?:what )?" +
    "(?:the |our |an? )?(?:stores )?(?:shipping|returns?|refund|delivery|warranty|exchange) " +
    "(?:policy|page|terms|info|information|details)(?: says?)?",
  "(?:your|an existing|an earlier|a past|a recent|the) order number",
  "(?:help|for|you|with|find|here|in|shopping|else|list|mind) today$|(?:price|budget) (?:range|point|limit)",
  "an? (?:particular|certain|specific) (?:day|date)|an? (?:quote|estimate) for",
);
/** A question that tells, or that offers something. */
const LOADED = having(
  "you know|for one|one for(?! (?:you|yourself|work|home|the|a|your))|on me",
  "(?:like|want) .*as a (?:gift|present)$|price of",
  "keep (?:it|the|them|both)|second one|get (?:a|an|another|one|it)(?= )|(?:card|account|phone) (?:number|details)",
);
/** A question about the shopper's own life may use any word: "Does your office have a policy on lids?" */
const ASKS_ABOUT_THEM = new RegExp(
  `^${either(
    "is (?:this|it) (?:for|an?|to|meant)|does (?:your|the recipient|he|she)|will (?:you|they) be|whos?",
    `(?:is|has) your ${oneOf("office team workplace family friend kitchen desk school household")}`,
    `(?:do|does) (?:you|they) ${oneOf("usually often ever mostly tend drink work travel plan already spend take run")}`,
    "(?:have|did) you (?:ever |just |recently )?(?:own|us|los|hik|travel|mov)\\w*",
    "(?:what|how|where|when)(?: \\w+){0,3} do (?:you|they) (?:usually|normally|like|drink|take)",
    "(?:are|were) you (?!\\w+ing (?:that|for an? (?:refund|discount|deal|code)))\\w+ing",
  )}\\b`,
);
const SPEAKS_FOR_THE_STORE = having(
  "\\d+|free(?! time| hand)",
  oneOf("we us our i me my that since because now so if off discount\\w* refund\\w* coupon\\w* promo"),
  oneOf("card bank password advantage aware ok okay"),
);
/** Asking after a taste claims no feature: "Would a glass option interest you?" */
const A_TASTE = anywhere(
  "(?<=\\b(?:an?|any) )\\w+(?= (?:option|alternative)s?\\b)|(?<=\\b(?:prefer|something|lack of an?) )\\w+(?: or \\w+)?",
);

export function isQuestion(plain: string, shown: Facts[]): boolean {
  if (OFFERS_AN_ACT.test(plain.replace(OFFER_TO_READ, "see")) || LOADED.test(plain)) return false;
  if (ASKS_ABOUT_THEM.test(plain) && !SPEAKS_FOR_THE_STORE.test(plain)) return true;
  const rest = plain.replace(OFFER_TO_READ, " ").replace(A_TASTE, (taste) => (speaksOfTrade(taste) ? taste : " "));
  return isAllKnown(rest, shown, [ASKING], true);
}
