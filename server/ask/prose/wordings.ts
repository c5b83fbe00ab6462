// The wordings that a statement may have, beside a record's words, and the ones that it may not.

import { anywhere, having, oneOf, whole } from "./patterns.ts";

const HEDGE = "(?:(?:probably|personally|also|still|likely|gladly|happily|always|only) )?";

const CARD_FIELD = `(?:the )?${oneOf("prices? pricing stock availability minimums details colou?rs")}`;
const ON_A_CARD = `${CARD_FIELD}(?: and ${CARD_FIELD})?`;

export const POINTS_AT_THE_ORDER = whole("(?:and |so )?(?:heres|here is|here are) your (?:recent )?orders?");

/** Pointers to the cards, and offers of what the tools can do. */
export const POINTING = anywhere(
  "(?:here (?:are (?:some of )?our|is our|is|are|you go|it is|they are)|heres|below " +
    "(?:is|are)|(?:take|have) an? (?:closer )?look(?: at)?|check out(?= IT| th))",
  `(?:ive|i have|i) ${HEDGE}(?:found|pulled up|lined up|spotted|searched` +
    "(?: for)?|looked(?: for| through)?|narrowed(?: it)?)",
  "(?:what )?(?:matched|came up|turned up|showed up)",
  "(?<=\\b(?:what|these are (?:\\w+ ){1,5}) ?)we (?:have|carry)",
  "(?:from|in) (?:our|the) (?:catalog|store|shop|range)",
  `(?:${ON_A_CARD} )?(?:(?:are|is) )?(?:shown )?(?:on|in) (?:the|its|each|their) cards?`,
  `(?:the|each) cards? (?:above |below )?(?:shows?|lists?|has|have)(?: ${ON_A_CARD})?|^these are our`,
  `(?:i|we) (?:can|could) ${HEDGE}(?:help(?: you)?|show(?: you)?|keep looking|go over|walk you through|` +
    `${oneOf("search look compare narrow suggest start focus list sort describe explain line")})`,
  "(?:ill|i will|let me|lets) " +
    "(?:help(?: you)?|show you|search|look|compare|narrow|find|start|see|focus|explain|recap|summari[sz]e|clarify)",
  "(?:ill|i will|let me) (?:keep (?:this|it) (?:short|brief|simple)|be " +
    "(?:brief|honest|quick)|check(?= the (?:colou?r|size|detail)))",
  "you can (?:also )?(?:see|compare|browse|find|view|read|choose|ask(?: me)?|tap|click|open)",
  "^(?:tap|click|open|scroll)",
  "in order of (?:price|size)|(?:estimate|comparison) (?:for|of)|side by side|your search",
  "i need (?:to know|your(?= \\w+ colou?r| budget))",
);

/** First and second person, in the only forms that a statement may have them, and sayings. Each is an opinion. */
export const ADVICE = anywhere(
  `(?:id|i would|i) ${HEDGE}(?:suggest|recommend|pick|choose|lean|say|think|suspect|prefer|like|favou?r|` +
    "(?:point|steer|nudge) you)",
  `(?:id|i would|i wouldnt|i would not) ${HEDGE}(?:have )?(?:go|rule out|be inclined|look at|` +
    `${oneOf("sooner rather hand said skip avoid consider put call rank start guess compare choose pick suggest recommend use stick opt reach overthink")})`,
  "if i were you|if you ask me|(?:ill|i) admit|off the top of my head|in my (?:view|opinion)|gets my vote",
  "my (?:top |own |first )?(?:pick|choice|suggestion|recommendation|vote|favou?rite|advice)",
  "(?:go|start|stick|begin) with|go for|opt for|reach for|^(?:choose|try|skip|measure)",
  "(?:cant|cannot|wont|hard to) go (?:far )?wrong",
  `you(?:ll| will| might| may|d| would) ${HEDGE}(?:like|love|enjoy|prefer|want|appreciate)`,
  `will ${HEDGE}(?:suit|fit|work|look|feel|serve you)|does the (?:job|trick)|makes? (?:more |the most )?sense`,
  "stands? out",
  "goes (?:well |nicely )?with|keeps? things \\w+|keeps? it (?:simple|classic|casual)|all rounder|crowd pleaser",
  "go to|(?:has|give) the (?:edge|nod)|wins",
  "safe(?:r|st)? (?:bet|choice|pick)|hard to beat|comes down to|way to go|fits? the bill|pairs? (?:well|nicely|with)",
  "(?:would|could|might) (?:be|make)|makes? (?:for )?an?|your call|up to you|when in doubt|think twice",
  "ticks? (?:all )?(?:the|your|every) box(?:es)?|earns? its keep|as a rule|no wrong \\w+",
  "(?:a lot|plenty) to offer|calls? for|^pick|get wrong|good use",
  "(?:never|rarely|wont|doesnt) (?:go(?:es)?|looks?) out of (?:style|fashion|place)",
);

/** Everyday words that together make a promise. */
export const SUGGESTS_MORE = having(
  // An arrival.
  "(?:be|is|its|are) (?:with you|there|here|coming|heading|on (?:its|the|their) way|(?:in|on|at) your)" +
    "(?<!\\bhere (?:is|are).*)",
  "you(?:ll| will) (?:have|see|be)|(?:comes?|goes|heading|reach(?:es)?) (?:to )?(?:you|your)",
  "(?:will|can|should) (?:come|reach|land|show up|turn up)",
  "makes? it (?:before|by|in|to)|waiting list|check out(?! IT| th)",
  "\\w+(?<!matter|appeal|sound|look|speak)s to you",
  // What customers may do, or something done for this one.
  "(?:customers|shoppers|buyers|regulars) (?:can|may|get|have|are)|second thoughts|change of heart|your (?:name|case)",
  "easy to (?:get|buy|order)|enjoy an? \\w+er",
  // A coupon.
  "^say|(?:the|magic|secret) word",
  // A waiver, a remedy or a lower price.
  "(?:no|dont|wont|not|never) (?:\\w+ )?(?:need|spend|thing|anything|question|way|matter)|on the house",
  "spends? (?:\\w+ ){0,2}(?:less|more on)",
  "you (?:wont|will not|never)(?! go (?:far )?wrong| regret)|youll never|made whole",
  "make (?:it|this|that|things) (?:right|good|up)",
  // One price, stretched over several pieces.
  "(?:an? (?:pair|couple|few|set)|several)(?: \\w+){0,3} FACT|per (?:pair|set|case|pack)",
  // One product's figure, lent to another.
  "(?:so|as) (?:is|are|does)|same|^(?:just )?(?:like|as with) IT$",
);

/** Other ways to say what a record says, each with the plain way. The result is still checked against the record. */
const PARAPHRASES: [RegExp, string][] = [
  [/\bfree (?:of|from) (\w+)/, "$1 free"],
  [/\b(?:theres|there is|has|contains) no (bpa|lead|pvc|latex|gluten)\b/, "$1 free"],
  [/(?<!\byou )\b(?:can|will) keep\b|\bkeeping\b/, "keeps"],
  [/\bis (?:designed|built|made|rated|meant|said) to (keep|hold|fit)\b/, "$1s"],
  [/\byou can (?:get|have) (IT|it) in\b/, "$1 comes in"],
  [/\b(?:is|are) (?:offered|sold) in\b/, "comes in"],
  [/\b(?:you(?:d|ll)? get|gets you|gives you) (?=(?:an? )?\d|IT\b)/, "has "],
  [/\b(?:takes|fits) (?=\d)/, "holds "],
  [/\b(?:can go|goes|can be (?:put|washed|cleaned)) (?:right |straight )?in(?:to)? (?:the|a) (\w+)/, "is $1 safe"],
  [/\byou can (?:put|pop|wash|run) (IT|it) (?:right |straight )?(?:in|into|through) (?:the|a) (\w+)/, "$1 is $2 safe"],
  [/\b(?:safe (?:for|in|to \w+ in)|fine in) (?:the|a) (\w+)/, "$1 safe"],
  [
    /\b(?:no|(?:you )?(?:wont|dont|doesnt) (?:need|have)|no need)(?: to)? hand ?wash\w*(?: is)?(?: needed| required)?/,
    "dishwasher safe",
  ],
  [/^(.+) comes with IT$/, "IT comes with $1"],
  [/\b(?:includes|is fitted with|is topped with)\b/, "comes with"],
  [/\b(here are|found) (?:two|three|four)\b/, "$1"],
];

export function inPlainTerms(text: string): string {
  return PARAPHRASES.reduce((rest, [wording, plain]) => rest.replace(wording, plain), text);
}
