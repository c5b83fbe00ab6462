// A word of commerce, time or quantity often has an everyday sense too, and grammar tells the two apart. A promise
// needs the goods as its object ("return it"), the word as its subject or verdict ("returns are easy", "it's free"),
// or a date. Only the word is excused here: the rest of its clause must still be accounted for.

import type { Facts } from "./facts.ts";
import { anywhere, either, oneOf, THE_PAGE } from "./patterns.ts";

const DAY = oneOf("days? nights? weeks? weekends? (?:mon|tues|wednes|thurs|fri|satur|sun)days? holidays?");
const TALK = oneOf(`
  questions? points? topics? subject search list options results choices? decision comparison conversation chat idea
  thought colou?rs? sizes? basics start beginning needs? concerns? matter conclusion answer shortlist favou?rite
`);
const OF_THE_TALK = `(?= (?:(?:the|your|a|an|our|that|those) )?(?:\\w+ )?${TALK}\\b)`;
const PASTIME = oneOf(`
  trips? hikes? walks? runs? rides? outings? adventures? camping picnics? journey commute flight class meeting party
  game brunch getaways? errands plans? workouts? gym practice vacation
`);

/** The word describes something other than the goods, or is described by it. */
const IN_A_COMPOUND = [
  `(?:return|${DAY}|overnight|quick)` +
    `(?= (?:${PASTIME}|coffee|tea|mornings?|afternoons?|look|question|comparison|rinse|sip)\\b)`,
  `free (?:time|hands?|spirit\\w*|afternoon|morning|evening|moment|minute|shelf|spot|space|corner|hook|rein|${DAY})`,
  "(?<=\\bhands? )free|(?:by|on|or|and|between) price(?= or| and|$)",
  "(?:hands|fuss|stress|clutter|guilt|distraction) free|(?:dress|colou?r) cod(?:e|ed|ing)",
  "(?:coffee|tea|lunch|study|screen) breaks?|(?:usual|regular|go to|coffee|cafe|tea|drink|morning|tall) order",
  "(?:office|holiday|an?|the|your) gift (?:exchange|swap)|secret santa|stocking stuffers?",
  "holiday(?= gift| present| table)",
  "deal ?breakers?|(?:best|good|my|my own|personal) policy(?= is to|$)",
  "(?:promising|reserved|inviting|rewarding)(?= (?:\\w+ )?" +
    "(?:idea|start|option|choice|candidate|shade|look|colou?r|tone)\\b|$)(?<!\\b(?:is|are|its|be) \\w+)",
  "(?<=\\b(?:a|an|little|nice|small|real) )treat(?= when| after| on an?| in the|$)|(?<=\\ba )ships?",
  "(?:shipping|returns?|refund|delivery|policy|warranty|faq) (?:policy )?pages?",
];

/** The verb's object is the conversation, an effort or a feeling. */
const OF_NO_GOODS = [
  `(?:let me |ill |lets |to )?(?:address(?:es|ing)?|cover(?:s|ed|ing)?|tackle)${OF_THE_TALK}`,
  `arriv(?:e|ed|ing) at${OF_THE_TALK}|(?<=\\byou(?:ve| have) )arrived at`,
  `(?:arriv|return)(?:e|es|ing)?(?= home| from (?:an?|your|the) (?:\\w+ )?${PASTIME})(?<!\\b(?:IT|it|will) \\w+)`,
  "^(?:to |lets |ill |let me |we can )?" +
    "(?:return|returning|(?:get|go|come|circle|getting|going|coming|circling) back) to(?! (?:us|me|you|sender)\\b)",
  "(?<=(?:\\b(?:search|query|keywords?|filter)|^POINTS)(?: \\w+)? )(?:return(?:s|ed)?|brings? up|brought up)",
  "return(?:s|ing)? (?:the|a|her|his|their) (?:favou?r|kindness|compliment|gesture)",
  "return(?:ing)? to (?:the )?(?:office|school|work)",
  "sav(?:e|es|ing) (?:you )?(?:some |a little |a lot of )?(?:\\w+ )?(?:space|room|trips?|effort|time)",
  "(?:let me |ill )?saves? (?:you )?(?:some|a little|a lot of) (?!shipp|spend|pay|pric|bill|wrapp)\\w+ing",
  "(?:i wouldnt|i would not|dont|do not|before you|never) " +
    "(?:discount|write off|dismiss)(?= IT| the| how| an?| \\w+ (?:just|because))",
  "express(?:es|ing)?(?= your| their| her| his| a| some)|pay(?:s|ing)? attention|pays to",
  "(?:deserves?|give yourself|give (?:IT|it|her|him)) (?:some |full |the )?credit|to (?:its|your|their) credit",
  "credit to you",
  "(?:keeps?|keeping|lose|losing) track of(?! your (?:IT|item))",
  "(?:get |getting )?(?:back on|off|on the right) track(?: with)?",
  "(?:take|taking) stock|stocking (?:up )?(?=an? |your )|frees? (?:you )?up|recharg(?:e|ing)|delivers on|delivers$",
  "(?:feel|youre|you are) free to" +
    "(?= ask| browse| compare| choose| pick| look| tell| keep (?:brows|look|ask)ing| take your)",
  "(?<=\\bto |could |can |would |might )replace(?= (?:\\w+ ){0,2}(?:paper|disposable|old|worn|tired))",
  "(?:gets?|getting) (?:\\w+ ){0,3}(?:use|mileage|wear)(?: out)?|(?:keep|bear|have|had) in mind",
  "(?<=\\b(?:to|can|could|youll|you) )(?:take|bring)(?= along| (?:IT |it )?(?:on an?|with you|to work|hiking|camping))",
  "(?:before|when|if youre|if you are|whoever youre) (?:you )?(?:buy|buying|purchasing)(?= for|$)",
  "change your mind(?= about the (?:colou?r|size))",
  "comes? (?:off|across) as|(?:gives?|shows?|sets?|starts?|kicks?|cools?) off",
];

/** Set phrases, whose words mean nothing apart. */
const SET_PHRASES = [
  "in order(?= to| of)|(?<=\\bis )in order$|in (?:any|no \\w+|that|this|which|reverse|alphabetical|either) order",
  "(?<=\\b(?:matters?|helps?|varies|vary|depends?) )a (?:great|good) deal|a (?:great|good) deal (?:of|more)",
  "a big deal|deal with",
  "in charge(?: of)?|take charge|back to (?:school|work|basics)",
  "(?<=\\b(?:friends|colleagues|coworkers|her|his|their) )promotion",
];

/** A time with nothing due at it: a kind of day, a habit or a stretch. */
const NO_DATE = [
  `${DAY}(?= (?:mornings|afternoons|evenings))|(?:most|rest|part|start|end) of (?:the|your|a) (?:\\w+ )?day`,
  "a moment(?= to)",
  `(?:${oneOf(`
    snow long hot warm cold chilly busy summer winter sunny rainy work school game beach active lazy slow quiet fine
    dreary gloomy cozy relaxed late hectic tough rough
  `)}) ${DAY}`,
  "(?:all|every|throughout the|through the|during the|start (?:to |of )?(?:the|your|a)) day" +
    "(?: off)?(?= (?:use|wear|long|at|on|out|outside|outdoors|with)\\b|$)",
  `day (?:out|to day)|an? day off|${DAY}(?= (?:at|in|on) the (?:office|park|beach|trail|lake|gym|road))`,
  "on weekends|another (?:day|time)",
  "(?:take|taking) your time",
  "(?:a little|some|more|much|most of (?:your|the)|a lot of|lots of) time(?= (?:after|at|in|on|out\\w+)\\b)",
  "just yet",
];

/** A count of what is on screen, and other words that only join. They do not make a clause worth saying. */
const JOINING = anywhere(
  "(?:of|between|these|those|the) (?:two|pair)|a (?:few|couple(?: of)?)|several|at all|(?:be|is) plenty(?= for)",
  "room for",
  "(?:two|three|four) (?=(?:\\w+ )?(?:options|choices|matches|results|picks|products|items)\\b)",
  "on the (?:go|move|other hand)|if you (?:have|dont mind|can)|youll (?=use|be using|carry|need)|given that",
  "(?:after|once|now that) (?:youve|you have) (?:seen|looked at|compared|decided)",
  `${THE_PAGE} ${oneOf("says lists promises states notes mentions describes shows calls")}`,
  `(?:according to|per) ${THE_PAGE}`,
  "(?:listed|described|rated|marked|labell?ed) (?:as|at|for|to)",
  "(?<=\\b(?:is|are|its) )(?:marked|labell?ed|rated)(?= \\w+ (?:safe|free))",
);

const EVERYDAY_SENSES = anywhere(...IN_A_COMPOUND, ...OF_NO_GOODS, ...SET_PHRASES, ...NO_DATE);

/** The s shows that neither "we" nor "you" is doing it. Captures the start of its object. */
const A_THING_ACTS = new RegExp(
  `\\b${either(
    oneOf("delivers offers promises warrants gives brings adds keeps"),
    "(?<=\\b(?:lid|cap|IT|range|palette) )covers",
  )}(?= ((?:an?|the|your|some|\\d+|FACT)(?: \\w+){0,3}))`,
  "g",
);
const GOODS = /^(?:IT|ones?|items?|products?|gifts?|presents?|new|second|card|bag|lot|drinks?|coffee|tea|water)$/;

/** The clause with CHAT in place of each word that is used in its everyday sense. */
export function withSensesSettled(text: string, shown: Facts[]): string {
  const isGoods = (word: string): boolean => GOODS.test(word) || shown.some(({ names }) => names.has(word));
  return text
    .replace(EVERYDAY_SENSES, " CHAT ")
    .replace(A_THING_ACTS, (verb, object: string) =>
      verb !== "covers" && object.split(" ").some(isGoods) ? verb : "CHAT",
    )
    .replace(JOINING, " ");
}
