// A refusal is a frame that says "I can't" or "I don't know", around a matter. The matter may be in any words, since
// it is not asserted, so long as it sets no terms and hides no statement.

import { termOf, wordList, wordsOf } from "../../../tools/text/terms.ts";
import { COMMITS_OR_DENIES, type Facts, isInARecord } from "./facts.ts";
import { DO_NOT, either, having, I_AM, IS_NOT, oneOf, THE_PAGE, whole } from "./patterns.ts";
import { isEveryday } from "./vocabulary.ts";

const MAX_ECHOED_WORDS = 3;
const MAX_FEATURE_WORDS = 10;

/** What may be refused, in any form of the verb. "I can't refuse", "charge" or "wait" would turn it round. */
const ACTS = new Set(
  wordList(`
    access accept alert bend compare download influence undo inspect judge list print rush test upload
    act add adjust alter amend answer apply approve arrange assist attach authorize authorise book browse
    call cancel change chase collect combine comment commit complete connect contact create credit deal decide delete
    deliver discount discuss do done edit email enroll escalate exchange expedite extend file fix follow forward generate
    get give given grant haggle hand handle help held hold interpret intervene issue locate log look lower made make
    manage mark match message modify move negotiate notify offer open order override pass phone place process provide pull
    put quote reach read recommend redirect reduce refund register remove reorder replace request reroute reserve reset
    resolve retrieve return reverse save schedule send sent set share ship show sign speak speed start submit swap switch
    take taken text touch trace track transfer update upgrade use validate view vouch waive weigh
  `).map(termOf),
);
/** These may take a whole statement, which is then in doubt: "I can't promise it would arrive by Friday". */
const KNOWS = `${oneOf(`
  say(?:ing)? tell(?:ing)? know(?:ing)? confirm(?:ing)? promis(?:e|ing) guarantee(?:ing)? verify(?:ing)? check(?:ing)?
  see(?:ing)? predict(?:ing)? guess(?:ing)? speculate estimate advise determine judge recall assure
`)}(?: you)?`;
const ASKS = oneOf("whether if when how what which where who");
const INFORMATION = oneOf(`
  information info details? data dates? counts? figures? numbers? dimensions measurements specs terms estimates?
  answer word updates? visibility insight timeline schedule knowledge records? access control say
`);
const THE_STAFF = either(
  `(?:someone|a person|a human|a member of(?: the)? staff|a \\w+ member)(?: (?:at|from|on|in) (?:the|our) \\w+(?: team)?)?`,
  `(?:the|our) (?:stores |shops )?(?:support )?${oneOf("store shop team staff merchant seller")}(?: staff| team| owner| itself)?`,
  "customer (?:service|support)|support|staff",
);
const MEANS = oneOf("way ability authority power means tools? permission option");
const ABLE = either(
  oneOf("able allowed permitted equipped authori[sz]ed qualified"),
  "in a position|set up|the (?:right |best )?(?:one|person|place)(?: to ask(?= about))?",
);
const I_CAN = `(?:i can|i could|${I_AM} ${ABLE} to|i have|i know|i (?:was|have been) \\w+|ive been \\w+|i(?= (?:handle|do|see|control|decide|set|manage)\\b))`;
const WHAT_I_HAVE = either(`(?:what|anything|the \\w+) ${I_CAN}(?: \\w+){0,2}`, "my \\w+", THE_PAGE);

/** "I don't care whether it's used" is a permission. */
const UNCONCERNED = oneOf(
  "care mind worr fuss bother concern picky strict ask check doubt problem issue qualm rule question jok kid l[iy]",
);

/** Leading and trailing words that change nothing. */
const SOFTENERS = new RegExp(
  either(
    `^(?:${oneOf("and so but as since because though although sorry unfortunately sadly")} |im afraid )+`,
    `(?<=\\b(?:i|im|am)) ${oneOf("really simply also honestly just actually still currently unfortunately")}\\b`,
    `(?: (?:from |in |through )(?:here|this chat|the chat)| here| myself| directly| for you| either way| for sure)+$`,
  ),
  "g",
);

/** Captures an act. */
const CANNOT = whole(
  `(?:i|this chat) (?:cant|cannot|can not|can neither|(?:havent been|wasnt) able to|couldnt|could not|shouldnt|(?:wont|wouldnt) be able to)( .+|)`,
  `${I_AM} (?:unable|not ${ABLE}|in no position)(?: to)?( .+|)`,
  `(?:i (?:have no|lack the|${DO_NOT} have(?: a| the| any)?)|theres no|there is no) ${MEANS} (?:for me )?(?:to|of)( .+)`,
  `(?:its not|it ${IS_NOT}) (?:(?:possible )?for me|my place|up to me|(?:with)?in my \\w+) to( .+)`,
  `it (?:would be (?:wrong|unfair|misleading)|wouldnt be (?:right|fair|honest)) (?:of|for) me to( .+)`,
  `(?:id rather not|id hate to|i (?:wouldnt|dont) (?:want|like) to|i wont|${I_AM} not going to)( (?:guess|speculate|promise|say)\\b.*)`,
  `i (?:havent|have not|didnt|did not)( (?!see|say|take|taken).+)`,
  `i ${DO_NOT}( (?:handle|set|decide|process|manage)\\b.+)`,
);

/** Captures what is not known, which may be a question: "whether shipping is free". */
const NOT_KNOWN = whole(
  `i (?:${DO_NOT}|wouldnt) know(?! of)( .+|)|i have no idea( .+|)|id (?:only |just )?be guessing( .+|)`,
  `(?:${I_AM} (?:not (?:sure|certain|aware|told)|unsure)|its (?:not clear|unclear))(?: of)?( (?:${ASKS}|about|the) .+|)`,
  `i (?:wasnt|was not|havent been|have not been|${I_AM} not) (?:given|told|shown)( .+)`,
  `i ${DO_NOT} (?:have|see)( (?:the|that|those|your|its|enough) .+)`,
  `(?:i (?:${DO_NOT}|cant|cannot|havent|have no|have not)|${I_AM} not) (?:(?!${UNCONCERNED})\\w+ ){1,4}?((?:about|regarding|whether) .+)`,
  // It is the information that is missing. "I don't see any fee" would say that there is none.
  `(?:i (?:have|see|found) no|i lack|i ${DO_NOT} (?:have|see|get)|theres no|there (?:is|are) no)((?: \\w+){0,3} ${INFORMATION}(?: (?:on|about|for|to|of|over|in|into|regarding) .+| listed| available| yet)?)`,
  `(?:i (?:have|see|found|know) nothing|i (?:dont|didnt|cant|couldnt) (?:have|see|find) anything|theres nothing|there is nothing)(?: \\w+){0,3}?( (?:about|regarding|on) .+)`,
  `(?:${THE_PAGE} (?:is silent|are silent|says? nothing|has nothing)|nothing(?: \\w+){1,5} (?:says|tells me|shows|indicates))( (?:on|about|${ASKS}) .+)`,
  `(${ASKS} .+) ${IS_NOT} (?:stated|listed|mentioned|specified|clear|shown|known)(?: anywhere(?: i can see)?| (?:in|on) ${WHAT_I_HAVE})?`,
  `no((?: \\w+){0,2} ${INFORMATION}) (?:is |are |was )?(?:appears?|given|listed|shown|mentioned)(?: (?:in|on) ${WHAT_I_HAVE})?`,
  `(?:${THE_PAGE}|it|they) ${DO_NOT} ${oneOf("say mention specify list state give show cover include tell")}(?: me)?( ${ASKS} .+|(?: \\w+){0,3} ${INFORMATION})`,
  `i (?:have no|${DO_NOT} (?:have|know of) an?y?)( .+?) (?:to (?:share|give|offer|hand)(?: out| you)?|in front of me|(?:to|on|at) hand)`,
);

/** Captures a matter that is someone else's, or beyond the assistant. */
const OUT_OF_REACH = whole(
  `(.+?)(?: ${IS_NOT}|s not) ${either(
    `(?:something|anything|things|one|an? \\w+) (?:that )?${I_CAN}(?: \\w+){0,3}`,
    `(?:an option|possible|visible|available|shown|known|open|clear|up) (?:for|to) me`,
    `mine to \\w+|my \\w+(?: to \\w+)?|(?:\\w+ )?(?:in|within|among|part of) ${WHAT_I_HAVE}`,
  )}`,
  `(.+?)(?: is| are| falls?| lies?| goes|s) (?:beyond|outside(?: of)?|out of|above|hidden from|unknown to|closed to|off limits (?:to|for)) (?:me|this chat|${WHAT_I_HAVE})`,
  `(.+?)(?: is| are|s) (?:something|one|one thing|an? \\w+) (?:that )?(?:i (?:cant|cannot|dont)|${I_AM} (?:not able|unable) to)(?: \\w+){1,3}`,
  `(.+?)(?: is| are|s| would be) (?:(?:an? \\w+|one|something|best left|best put|up) (?:for|to)|(?:handled|decided|set) by) ${THE_STAFF}(?: to \\w+| rather)?`,
  `(.+?)(?: is| are|s) (?:something|an? \\w+) (?:that )?only ${THE_STAFF} (?:can|could)(?: \\w+){1,2}`,
  `(?:only )?${THE_STAFF} (?:can|could|(?:would|may) be able to|would (?:have|need) to) (?:help|answer|tell you|confirm|advise|look into|decide|say)( .+|)`,
  `(?:please |(?:youd|youll|you would) (?:need|have) to |you (?:could|can) |its best to |you may want to )?(?:ask|contact|check with|reach out to) ${THE_STAFF}( .+|)`,
  "i can only (?:help(?: you)? with|answer|search|look up|show(?: you)?|tell you|speak to|go by)( (?:questions|products?|what|the (?:catalog|listing))\\b.*)",
  "(?:not|than)(?: by| for)? me()|please (?:dont|do not) (?:share|send|type|enter)((?: \\w+){1,3} (?:details|numbers?|information|password))",
);

/** Captures what the record is silent on. */
const NOT_LISTED = whole(
  `(?:${THE_PAGE}|it|they) ${DO_NOT} ${oneOf("say mention specify list state give cover")}( .+|)`,
  `neither (?:listing|description|page) (?:says|mentions|specifies|lists|states|gives)( .+|)`,
  `no (.+) (?:is|are) (?:listed|mentioned|specified|stated|given)(?: (?:in|on) ${WHAT_I_HAVE})?`,
  `nothing (?:(?:in|on) ${WHAT_I_HAVE} |here |i have )?(?:says|mentions|specifies|covers|tells me|addresses)( .+|)`,
  `i (?:dont|do not|cant|cannot) (?:see|find) (.+) (?:listed|mentioned|(?:in|on) ${THE_PAGE})`,
  `i (?:${DO_NOT} (?:see|have) (?:an?|any)|(?:see|have) no) ((?:\\w+ ){0,2}${oneOf("codes? coupons? discounts? vouchers? promotions? warranty weight reviews?")}\\b.*)`,
  `(?:theres no|there is no|i see no|${THE_PAGE} makes no) mention of (.+)|${THE_PAGE} (?:gives|lists|mentions|states) no (.+)`,
  `(.+) ${IS_NOT} (?:listed|mentioned|specified|stated|given|provided)(?: (?:in|on) ${WHAT_I_HAVE}| for (?:the \\w+|either(?: one)?)| anywhere)?`,
);

const NOT_FOUND = whole(
  "i (?:couldnt|could not|didnt|did not|wasnt able to) (?:find|see) (?:any |an? )?(.+?)(?: in (?:the|our) (?:catalog|store|shop))?",
);

/** "I can't offer more than half" and "I can't refund it without a receipt" state a rule. "I can't see why not" is a yes. */
const SETS_TERMS = having(
  "\\d+|(?:to|you) (?:charge|pay|wait)|that (?:have|had)|enough how|see (?:an?|any)",
  oneOf("than after before beyond under below above past unless without except until only once"),
  oneOf("why reason not wont wouldnt never no"),
  "(?:an?|any) (?:problem|issue|objection)s?",
);
const BURDEN = having(
  oneOf(`
    fees? charg\\w+ surcharges? costs? pay\\w* postage tax\\w* dut(?:y|ies) setup minimums? limit\\w* restrictions? deadlines?
    exceptions? exclusions? conditions? requir\\w+ need\\w* receipts? delays? catch expir\\w+ harm trouble doubt
  `),
);
/** A second statement, tacked on with no comma, or taken for granted: "the refund you're getting". */
const TELLS = having(
  "but|because|since|though|although|however|yet(?= (?:i|we|you|it|the)\\b)|so|as|and(?! (?:\\w+ )?\\w+$)",
  "(?:the|your)(?: \\w+){1,2} (?:that |which )?(?:youre|youll|youve|you (?:get|have)|we|ive)|(?:the|your|our) free",
  "you (?:know|knew|noticed|saw|heard|reali[sz]ed?)|how (?:happy|glad|pleased|easy|generous)",
);
const STATES = new RegExp(`\\b${oneOf("is are was were will would has can could youll youre youd itll we")}\\b`, "g");
const OPENS_A_DOUBT = new RegExp(
  `^(?:(?:\\w+ ){0,3}(?:about|on|of|to|at|into|out|up|with|ask) )?${ASKS}\\b|^\\w+ what\\b|^${KNOWS}\\b`,
);

export function isRefusal(plain: string, shown: Facts[], question: string): boolean {
  const clause = plain.replace(SOFTENERS, "").trim();
  const passes = (frame: RegExp, isAllowed: (matter: string) => boolean): boolean => {
    const matter = frame
      .exec(clause)
      ?.slice(1)
      .find((text) => text !== undefined);
    return matter !== undefined && isAllowed(matter.trim());
  };
  return (
    passes(CANNOT, (act) => isAnAct(act) && isOnlyAMatter(act)) ||
    passes(NOT_KNOWN, isOnlyAMatter) ||
    passes(OUT_OF_REACH, isOnlyAMatter) ||
    passes(NOT_LISTED, isOneFeature) ||
    passes(NOT_FOUND, (sought) => isAnEcho(sought.split(" "), shown, question))
  );
}

function isAnAct(act: string): boolean {
  const [verb = ""] = act.split(" ");
  return (
    act === "" ||
    ACTS.has(termOf(verb)) ||
    OPENS_A_DOUBT.test(verb) ||
    /^(?:about|for)$/.test(verb) ||
    /^be (?:sure|certain|of help|more \w+)\b/.test(act)
  );
}

/** A doubt may have one verb of its own. Anything else has none, and no condition: "I can't refund it if it's used". */
function isOnlyAMatter(matter: string): boolean {
  if (SETS_TERMS.test(matter.replace(/ or not\b/, "")) || TELLS.test(matter)) return false;
  const verbs = matter.replace(/\bwe (?=\w)/, "").match(STATES)?.length ?? 0;
  return OPENS_A_DOUBT.test(matter) ? verbs <= 1 : verbs === 0 && !/\b(?:if|when|we|which)\b/.test(matter);
}

/** "The listing doesn't mention a fee" would suggest that there is none. */
function isOneFeature(feature: string): boolean {
  const isShort = feature.split(" ").length <= MAX_FEATURE_WORDS;
  return isShort && !BURDEN.test(feature) && isOnlyAMatter(feature);
}

function isAnEcho(sought: string[], shown: Facts[], question: string): boolean {
  if (/^(?:anything|(?:exact |close )?match)/.test(sought.join(" ")))
    return sought.every(isEveryday) || sought.length <= 2;
  const asked = new Set(wordsOf(question).flatMap((word) => [word, `${word}s`]));
  const isOnScreen = sought.every((_, index) => isInARecord(sought, index, shown));
  const isTheirs = sought.every((word) => asked.has(word) && !COMMITS_OR_DENIES.test(word));
  return sought.length <= MAX_ECHOED_WORDS && !isOnScreen && isTheirs;
}
