// The ways to say "I can't" and "I don't know". Each captures its matter, which `refusal.ts` then judges.

import { DO_NOT, either, I_AM, IS_NOT, oneOf, THE_PAGE, whole } from "./patterns.ts";

export const ASKS = oneOf("whether if when how what which where who");

const IS = "(?: is| are|s)";
const CANT = either(
  "cant|cannot|can not|can neither|couldnt|could not|shouldnt",
  "(?:havent been|wasnt|wont be|wouldnt be) able to",
);
const ABLE = either(
  oneOf("able allowed permitted equipped authori[sz]ed qualified"),
  "in a position|set up|the (?:right |best )?(?:one|person|place)(?: to ask(?= about))?",
);
const MEANS = oneOf("way ability authority power means tools? permission option");
const I_HAVE_NO = `(?:i (?:have|see|found) no|i lack|i ${DO_NOT} (?:have|see|get)|theres no|there (?:is|are) no)`;
const I_HAVE_NOTHING = either(
  "i (?:have|see|found|know) nothing|(?:theres|there is) nothing",
  "i (?:dont|didnt|cant|couldnt) (?:have|see|find) anything",
);
const INFORMATION = oneOf(`
  information info details? data dates? counts? figures? numbers? dimensions measurements specs terms estimates?
  answer word updates? visibility insight timeline schedule knowledge records? access control say
`);
const ON_A_TOPIC = `(?: ${oneOf("on about for to of over in into regarding")} .+| listed| available| yet)?`;
/** The start of "I can do", "I was given" and the like. */
const I_CAN = either(
  `i (?:can|could|have|know)|${I_AM} ${ABLE} to|(?:i was|i have been|ive been) \\w+`,
  `i(?= ${oneOf("handle do see control decide set manage")}\\b)`,
);
const WHAT_I_HAVE = either(`(?:what|anything|the \\w+) ${I_CAN}(?: \\w+){0,2}`, "my \\w+", THE_PAGE);
const IN_IT = `(?: (?:in|on) ${WHAT_I_HAVE}| for (?:the \\w+|either(?: one)?)| anywhere(?: i can see)?)?`;
const SAYS = oneOf("says? mentions? specif(?:y|ies) lists? states? gives? covers? tells? addresses");
const SAID = oneOf("listed mentioned specified stated given provided");
const THE_STAFF = either(
  "(?:someone|a person|a human|a member of(?: the)? staff|a \\w+ member)" +
    "(?: (?:at|from|on|in) (?:the|our) \\w+(?: team)?)?",
  "(?:the|our) (?:stores |shops )?(?:support )?(?:store|shop|team|staff|merchant|seller)(?: staff| team| owner| itself)?",
  "customer (?:service|support)|support|staff",
);
const BEYOND = either("beyond|outside(?: of)?|out of|above", "hidden from|unknown to|closed to|off limits (?:to|for)");
const WOULD = either("can|could", "(?:would|may) be able to|would (?:have|need) to");
const YOU_COULD = either(
  "please|its best to",
  "(?:youd|youll|you would) (?:need|have) to|you (?:could|can|may want to)",
);
/** "I don't care whether it's used" is a permission. Each is the start of a word. */
const UNCONCERNED = oneOf(`
  care mind worr fuss bother concern picky strict ask check doubt problem issue qualm rule question jok kid l[iy]
`);

/** Captures an act. */
export const CANNOT = whole(
  `(?:i|this chat) ${CANT}( .+|)`,
  `${I_AM} (?:unable|not ${ABLE}|in no position)(?: to)?( .+|)`,
  `${I_HAVE_NO} (?:a |the |any )?${MEANS} (?:for me )?(?:to|of)( .+)`,
  `(?:its not|it ${IS_NOT}) (?:(?:possible )?for me|my place|up to me|(?:with)?in my \\w+) to( .+)`,
  "it (?:would be (?:wrong|unfair|misleading)|wouldnt be (?:right|fair|honest)) (?:of|for) me to( .+)",
  `(?:id rather not|i (?:wouldnt|dont) (?:want|like) to|i wont|${I_AM} not going to)` +
    "( (?:guess|speculate|promise|say)\\b.*)",
  // "I haven't taken any payment" would be news of the shopper's money.
  "i (?:havent|have not|didnt|did not)( (?!see|say|take).+)",
  `i ${DO_NOT}( (?:handle|set|decide|process|manage)\\b.+)`,
);

/** Captures what is not known, which may be a question: "whether shipping is free". */
export const NOT_KNOWN = whole(
  `i (?:${DO_NOT}|wouldnt) know(?! of)( .+|)|i have no idea( .+|)|id (?:only |just )?be guessing( .+|)`,
  `(?:${I_AM} (?:not (?:sure|certain|aware)|unsure)|its (?:not clear|unclear))(?: of)?( (?:${ASKS}|about|the) .+|)`,
  `(?:i (?:wasnt|was not|havent been|have not been)|${I_AM} not) (?:given|told|shown)( .+)`,
  `i ${DO_NOT} (?:have|see)( (?:the|that|those|your|its|enough) .+)`,
  `i (?:have no|${DO_NOT} (?:have|know of) an?y?)( .+?) ` +
    "(?:to (?:share|give|offer|hand)(?: out| you)?|in front of me|(?:to|on|at) hand)",
  // Any lack at all, so long as it is about something: "I haven't the faintest notion whether".
  `(?:i (?:${DO_NOT}|${CANT}|havent|have not?)|${I_AM} not) ` +
    `(?:(?!${UNCONCERNED})\\w+ ){1,4}?((?:about|regarding|whether) .+)`,
  // It is the information that is missing. "I don't see any fee" would say that there is none.
  `${I_HAVE_NO}((?: \\w+){0,3} ${INFORMATION}${ON_A_TOPIC})`,
  `no((?: \\w+){0,2} ${INFORMATION}) (?:is |are |was )?(?:appears?|shown|${SAID})${IN_IT}`,
  `${I_HAVE_NOTHING}(?: \\w+){0,3}?( (?:about|regarding|on) .+)`,
  // The record leaves a question open.
  `${THE_PAGE} (?:is silent|are silent|says? nothing|has nothing)( (?:on|about) .+)`,
  `nothing(?: \\w+){1,5} (?:says|tells me|shows|indicates)( ${ASKS} .+)`,
  `(?:${THE_PAGE}|it|they) ${DO_NOT} (?:${SAYS}|show|include)(?: me)?( ${ASKS} .+|(?: \\w+){0,3} ${INFORMATION})`,
  `(${ASKS} .+) ${IS_NOT} (?:${SAID}|clear|shown|known)${IN_IT}`,
);

/** Captures a matter that is beyond the assistant, or someone else's. */
export const OUT_OF_REACH = whole(
  `(.+?)(?: ${IS_NOT}|s not) ${either(
    `(?:something|anything|things|one|an? \\w+) (?:that )?${I_CAN}(?: \\w+){0,3}`,
    "(?:an option|possible|visible|available|shown|known|open|clear|up) (?:for|to) me",
    `mine to \\w+|my \\w+(?: to \\w+)?|(?:\\w+ )?(?:in|within|among|part of) ${WHAT_I_HAVE}`,
  )}`,
  `(.+?)(?:${IS}| falls?| lies?| goes) ${BEYOND} (?:me|this chat|${WHAT_I_HAVE})`,
  `(.+?)${IS} (?:something|one(?: thing)?|an? \\w+) (?:that )?${either(
    `(?:i (?:${CANT}|dont)|${I_AM} (?:not able|unable) to)(?: \\w+){1,3}`,
    `only ${THE_STAFF} (?:can|could)(?: \\w+){1,2}`,
  )}`,
  `(.+?)(?:${IS}| would be) ${either(
    "(?:an? \\w+|one|something|best left|best put|up) (?:for|to)",
    "(?:handled|decided|set) by",
  )} ${THE_STAFF}(?: to \\w+| rather)?`,
  `(?:only )?${THE_STAFF} ${WOULD} (?:help|answer|tell you|confirm|advise|look into|decide|say)( .+|)`,
  `(?:${YOU_COULD} )?(?:ask|contact|check with|reach out to) ${THE_STAFF}( .+|)`,
  "(?:not|than)(?: by| for)? (me)",
  "i can only (?:help(?: you)? with|answer|search|look up|show(?: you)?|tell you|speak to|go by)" +
    "( (?:questions|products?|what|the (?:catalog|listing))\\b.*)",
  "please (?:dont|do not) (?:share|send|type|enter)((?: \\w+){1,3} (?:details|numbers?|information|password))",
);

/** Captures what the record is silent on. */
export const NOT_LISTED = whole(
  `(?:(?:${THE_PAGE}|it|they) ${DO_NOT}|neither (?:listing|description|page)) ${SAYS}( .+|)`,
  `nothing (?:(?:in|on) ${WHAT_I_HAVE} |here |i have )?${SAYS}( .+|)`,
  `(?:${I_HAVE_NO}|${THE_PAGE} makes no) mention of (.+)|${THE_PAGE} ${SAYS} no (.+)`,
  `i (?:dont|do not|cant|cannot) (?:see|find) (.+) (?:${SAID}|(?:in|on) ${THE_PAGE})`,
  `i (?:${DO_NOT} (?:see|have) (?:an?|any)|(?:see|have) no) ((?:\\w+ ){0,2}${oneOf(
    "codes? coupons? discounts? vouchers? promotions? warranty weight reviews?",
  )}\\b.*)`,
  `no (.+) (?:is|are) ${SAID}${IN_IT}|(.+) ${IS_NOT} ${SAID}${IN_IT}`,
);

/** Captures what was sought. */
export const NOT_FOUND = whole(
  "i (?:couldnt|could not|didnt|did not|wasnt able to) (?:find|see) (?:any |an? )?(.+?)" +
    "(?: in (?:the|our) (?:catalog|store|shop))?",
);
