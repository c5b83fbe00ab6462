// The ways to state a figure. Each captures what `figures.ts` needs to judge it.

import { anywhere, either, IS_NOT, oneOf } from "./patterns.ts";

/** An amount in ten-thousandths, as `figures.ts` marks it. */
const AMOUNT = "AMOUNT(\\d+)";
const COSTS = `(?:${either(
  "you(?:d| would|ll| will)? pay|(?:costs?|runs?)(?: you)?|(?:sells?|goes|retails?) for",
  "(?:will |would )?sets? you back",
  "is yours for|(?:starts?|starting|priced|listed|comes in|rings up)(?: at| from)?|at|from",
)} )?(?:just |only )?`;
const THE_PRICE = "(?:(?:its |the |a )?(?:listed |starting )?price(?: tag)?(?: is| of)? )?";
export const PRICE = anywhere(
  `${THE_PRICE}${COSTS}(?:the same )?${AMOUNT}(?: each| apiece| per (?:piece|unit|item)| is the price| price tag)?`,
);
export const UNDER = anywhere(
  `${COSTS}(?:under|below|less than|within) (?:your |a )?(?:budget of )?${AMOUNT}(?: budget| each)?`,
);
export const RANGE = anywhere(
  `(?:prices? )?(?:here )?(?:runs? |ranges? |ranging |go )?(?:in price )?from ${AMOUNT} to ${AMOUNT}`,
);
export const DIFFERENCE = anywhere(
  `${AMOUNT} (?:price )?(?:difference|gap|apart)|(?:price )?difference (?:in price )?(?:is|of) ${AMOUNT}`,
);
export const GAP = anywhere(`${COSTS}${AMOUNT} (more|less|cheaper)(?: expensive)?`);
export const CHEAPEST = anywhere(
  "cheaper|cheapest|(?:more|most) (?:affordable|economical)",
  "(?:less|least) (?:expensive|costly)|(?:lower|lowest) (?:priced?|cost)",
  "costs? (?:less|the least)|(?:easier|lighter) on (?:the|your) (?:wallet|budget)|(?:budget|wallet) friendly",
);
export const DEAREST = anywhere(
  "pricier|priciest|dearer|(?:more|most) (?:expensive|costly)|(?:higher|highest) priced?|costs? (?:more|the most)",
);

const NOW = "(?: (?:right now|now|at the moment|at present|for now|at this time|currently|today))?";
const SHOWN_AS = "(?:currently |still )?(?:(?:showing|shown|marked|listed) (?:as )?)?";
const TO_BUY = "(?: (?:to|for) (?:order|buy|purchase))?";
const CAN_BE_HAD = "be (?:bought|ordered|purchased)";
const WE_ARE = "(?:we (?:are|have|re|ve)|the (?:store|shop) (?:is|has))";
export const SOLD_OUT = anywhere(
  `${SHOWN_AS}(?:sold out|out of stock|unavailable)${NOW}`,
  `(?:isnt|not|arent|no longer) (?:currently )?(?:in stock|available${TO_BUY})${NOW}`,
  `(?:cant|cannot) ${CAN_BE_HAD}${NOW}|you cant (?:buy|order)(?= the| it)`,
  `${WE_ARE} (?:currently )?(?:run |sold )?out of(?= the| \\w+s\\b)`,
  `(?:there (?:are|is)|theres|we (?:currently )?have) no(?= (?:\\w+ ){1,3}left\\b)`,
);
export const IN_STOCK = anywhere(
  `${SHOWN_AS}(?:in stock|available${TO_BUY}|ready to (?:order|buy)|can ${CAN_BE_HAD}|(?<=\\bone )you can (?:buy|order))${NOW}`,
);

/** Beside a true figure, these words only introduce it. */
export const BESIDE_A_PRICE = anywhere(
  oneOf("prices? priced pricing costs? costing pay sells? selling retails? buys? purchased?"),
);
export const BESIDE_STOCK = anywhere("right now|at the moment|at this time|(?:to|for) (?:buy|order|purchase)|left$");

export const LARGEST = anywhere("(?:is|its) (?:the )?(?:larger|bigger|largest|biggest)|holds (?:more|the most)");
export const SMALLEST = anywhere("(?:is|its) (?:the )?(?:smaller|smallest)|holds less");
export const RATIO = anywhere(
  "(?:holds|has|is|offers) (?:exactly )?(twice|double|half) (?:as (?:much|big|large)|the (?:capacity|size|volume))",
);
export const OUNCE_GAP = anywhere("([\\d.]+) oz (more|less|bigger|larger|smaller)");
export const COUNTS = ["one", "two", "three", "four", "five", "six"];
export const COLOR_COUNT = anywhere(
  `(?<!\\b(?:up to|or|ed in) )(${COUNTS.join("|")}) (?:different )?colou?rs?(?: offered| available)?`,
);
export const LACKS_COLOR = anywhere(
  `(?:${IS_NOT}|not|doesnt|does not|dont) ${oneOf("come listed offered shown made sold available")} in (\\w+)`,
  `(\\w+) ${IS_NOT} (?:among|one of|an?) (?:the |its )?(?:\\w+ )?(?:colou?rs?|options?)(?: offered)?`,
  "(?:theres|there is) no (\\w+) (?:option|version)",
);
export const MINIMUM = anywhere("minimum (?:order |quantity )?(?:of|is) (\\d+)");
