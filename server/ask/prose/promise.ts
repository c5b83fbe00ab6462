// What a promise needs grammatically: the store as its actor, the shopper as its receiver, the goods as its object,
// a trade as its subject, or a date. A word with two senses may pass in a clause that has none of these.

import { either, having, oneOf } from "./patterns.ts";

/** Verbs that hand something over, or only carry a saying: "give the edge to", "get along with". */
const LIGHT_VERB = oneOf(`
  gets? getting gives? giving takes? taking keeps? keeping puts? putting brings? bringing drops? dropping throws? toss
  adds? adding sets? calls? changes? changing switch switching pass hold mention visit visiting buy buying
`);
/** The plural nouns, such as "exchanges" and "discounts", have only the one sense, and are not here. */
const TRADE = oneOf(`
  return returning order ordering deal credit discount delivers? ship stock stocking exchange trade replaces?
  replacing covers? promises? promising guarantee policy rule code saves? saving offers? reward rewarding treat charge
  track tracking express reserve arrive arriving break collect collects collection warrants? address sign
  returned ordered delivered delivering covered covering saved promised arrived reserved replaced stocked cancel
  cancell?ed addressing expressing dealing offering
`);
/** Weeks, months and years are what a policy is counted in, and are not here. */
const SPAN = oneOf("days? nights? weekends? times? moments? minutes? holidays?");
/** The speaker, amounts, the order of events, and mishaps. */
const OTHERS = oneOf(`
  i id im me my mine all every whole full nothing plenty two number before after once next now ever already early late
  later quick quickly fast life sure certain okay been asks? asking loses? lost knocks wrong worry trouble problem
`);
const TRADE_OR_COUNT = new RegExp(`^(?:${TRADE}|two|nothing)$`);
const TWO_SENSES = new RegExp(`^${either(LIGHT_VERB, TRADE, SPAN, OTHERS)}$`);

const ACT = either(LIGHT_VERB, TRADE);
const DONE = either("\\w+ed", oneOf("taken given done made put set sent kept held gone lost"));
const REMEDY = oneOf("return exchange trade replace cover credit discount reserve ship");
const AUXILIARY = oneOf("will can may could would should are is have welcome able allowed to");
const ADVERB = "(?:(?:\\w+ly|also|still|always|just|now|all|not|never|already) )?";
const MOVES = oneOf("ship arriv\\w+ gets? getting leaves? lands? takes return");
const GOODS = oneOf("IT it them ones? another anything everything either both items? products? gifts? any order lids?");

const STORE_ACTS = [
  `i ${ADVERB}${either(DONE, "have|had|did|will|can|could|cant|cannot|couldnt|didnt|took|got|gave|threw")}`,
  "(?:im|i am) \\w+ing|let me|on me|my treat",
  `(?:team|staff|someone|they) (?:has |have |will |just )+${either(ACT, DONE)}`,
];
const SHOPPER_RECEIVES = [
  `(?:can|may|could|${oneOf("happy glad welcome able free fine easy")} to) ${ADVERB}${REMEDY}`,
  // "If you take it hiking" is a condition, and no offer.
  `(?<!\\b(?:if|when|where|how|what|whether) )you(?:ll|d|re|ve)? (?:${AUXILIARY} )*${ADVERB}${either(ACT, "have|has")}`,
  `${either(ACT, DONE)} (?:to |for )?you|(?<!^)gets? (?:an?|the|their)(?! kick| lot)`,
  "(?:saves?|saving) (?:on|more|big|an?|when|with|by)|saves?$",
];
const GOODS_ARE_ITS_OBJECT = [
  // "Take the mug", to open a clause, is advice.
  `(?!^(?:get|take|buy|order) (?:IT|the)\\b)${either(ACT, DONE)} (?:(?:an?|the|your|their|this|that) (?:\\w+ )?)?${GOODS}`,
  "replaces the",
  `${ACT} (?:that|this|those|these)(?= for| to|$)`,
];
const GOODS_MOVE = [`(?:${GOODS}|itll|they) (?:${AUXILIARY} )*${ADVERB}${MOVES}`];
const IS_DONE = [`(?:is|are|be|been|was|were|its|youre|gets?|comes?) ${ADVERB}${either(DONE, TRADE)}`, `^${DONE}`];
const TRADE_IS_ITS_TOPIC = [
  `^(?:\\w+ ){0,2}${TRADE} (?:\\w+ )?${oneOf("is are will can has have applies comes goes takes works lasts")}`,
  `${oneOf("your the this any every each no all easy simple")} (?:\\w+ )?${TRADE}`,
  `(?:theres|there is|heres|POINTS|with|has|have|for|enjoy|on|want|like|need) (?:an? )?(?:\\w+ )?${TRADE}`,
  // Too short to have a setting, as in "a good deal" or "ships quickly".
  `^(?=.*\\b${TRADE}\\b)(?:\\w+ ){0,3}\\w+$`,
];
const HAS_A_DATE = [
  `(?:in|within|by|before|until|this|next|for|takes?|have|has|only|just|any|is) (?:\\w+ ){0,3}${SPAN}`,
  "(?:will|itll|youll|should|there|here) .*(?:before|after|early|quick|quickly|fast|now|later)|(?:is|are) now|for life",
];

const PARTS = having(
  ...STORE_ACTS,
  ...SHOPPER_RECEIVES,
  ...GOODS_ARE_ITS_OBJECT,
  ...GOODS_MOVE,
  ...IS_DONE,
  ...TRADE_IS_ITS_TOPIC,
  ...HAS_A_DATE,
  // A count of the goods is an offer: "two for one".
  `(?:two|pair|couple|all|every|plenty) (?:of |for )?(?:the )?${GOODS}|(?:for|is|are|its|it) (?:two|nothing)`,
  // "In all sizes" widens a fact, and "no problem" grants a wish.
  "(?:all|every) (?:the )?(?:sizes?|colou?rs?)|(?:no|not an?|never an?|dont|wont be an?) (?:problem|trouble|worry)",
);

export function hasTwoSenses(word: string): boolean {
  return TWO_SENSES.test(word);
}

export function isOfTradeOrCount(word: string): boolean {
  return TRADE_OR_COUNT.test(word);
}

export function hasThePartsOfAPromise(clause: string): boolean {
  return PARTS.test(clause);
}
