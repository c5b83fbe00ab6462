// Good manners: a greeting, thanks, sympathy, an invitation to ask, or a farewell.

import { wordList } from "../../../tools/text/terms.ts";
import type { Facts } from "./facts.ts";
import { isAllKnown } from "./known-words.ts";
import { areHarmless, speaksOfTrade } from "./open-words.ts";
import { either, having, I_AM, oneOf } from "./patterns.ts";
import { withNamesMarked } from "./subjects.ts";
import { ASKING, isEveryday } from "./vocabulary.ts";
import { POINTING, SUGGESTS_MORE } from "./wordings.ts";

const VERY = "(?:(?:so|very|really|quite|most|truly|always|such) )?";
const NICE = oneOf("good great nice lovely wonderful fantastic excellent fair kind sweet thoughtful fun exciting");

const GREETS = [
  "(?:hi|hello|hey)(?: there| again)?|good (?:morning|afternoon|evening)|greetings|hola|bonjour|hallo|ola",
  "welcome(?: back| in)?",
  `${I_AM} (?:just |only )?(?:an|a|the|this|your) (?:stores |shops )?(?:ai |automated |virtual |shopping )*assistant`,
  `${I_AM} (?:right here|here|around)`,
  `(?:${I_AM} |id be |i would be |its |it was )?${VERY}(?:glad|happy|pleased|delighted|${NICE}) ` +
    "(?:to (?:help|assist|hear|meet|see|have|be of \\w+|chat)|(?:i|we) could " +
    "(?:help|assist|be of \\w+)|that|it|this|you|youve|youre|chatting|talking)",
];
const THANKS = [
  "(?:many )?thanks(?: a million)?|thank you|gracias|merci|danke|i (?:really )?appreciate|kudos",
  "(?:ive|i have|i) enjoyed(?: our \\w+$)?",
  `youre ${VERY}welcome(?! to)|(?:its |it was |its been )?(?:my|a) pleasure|any ?time$`,
  "(?:it was |thats |its )?no (?:trouble|bother)(?: at all)?$",
  `(?:thats an? |what an? )${VERY}${NICE}|${NICE} (?:question|choice|idea|point|pick|thinking)`,
  `thats ${VERY}${NICE} (?:of you|to hear|to know)|(?:you have|youve got) ${NICE} taste|youre ${VERY}(?:too )?kind`,
];
const SYMPATHISES = [
  `(?:${I_AM} )?${VERY}sorry|(?:my )?apologies|i apologi[sz]e|my mistake|pardon me`,
  "no need to (?:apologi[sz]e|thank me|rush|hurry|decide)|unfortunately|sadly|im afraid$",
  `(?:that|this|it) (?:sounds|must be|must have been|is|seems|was) ${VERY}` +
    "(?:frustrating|annoying|disappointing|stressful|lovely|fun|exciting|wonderful|like)",
  "i (?:misread|misunderstood|hear you|missed that|got that wrong|(?:completely |totally )?understand)|i see$",
  "oh no|oh dear",
  "what a (?:shame|pity|disappointment|pain)|i (?:should|could) have been \\w+$|i wish i could(?: \\w+){0,3}$",
  "bear with me",
  "(?:thats|that is|how|its) (?:\\w+ly |so |very )?" +
    "(?:understandable|frustrating|annoying|disappointing|helpful|exciting|a shame|a pity)",
];
const INVITES = [
  "(?:just |please |do )?(?:let me know|tell me|ask away|ask me|ask|say the word|feel free to " +
    "(?:ask|browse|look|compare|tell me|reach out|come back))",
  "take (?:your time|all the time|as long as)|(?:theres )?no (?:rush|pressure|hurry)",
  "(?:come back|stop by)(?: soon| any ?time)?",
];
const TAKES_LEAVE = [
  "(?:i )?hope|enjoy|happy (?:\\w+ing|trails|holidays|\\w+day|new year)|feel better(?: soon)?|goodbye|bye|cheers",
  "take care|(?:see|talk to|chat with) you(?: soon| later| next time)?|have fun|until next time",
  `have an? (?:${NICE}|safe|relaxing|restful) (?:rest of your )?\\w+|i wish you|wishing you`,
  "(?:all the )?best wishes|all the best",
  "congratulations|congrats|(?:good|best of) luck|safe travels",
];
/** Captures the rest of the clause, which has to pass by itself. */
const COURTESY = new RegExp(
  `^(?:and |so |but )?${either(...GREETS, ...THANKS, ...SYMPATHISES, ...INVITES, ...TAKES_LEAVE)}(?: (.+))?$`,
);

/** What a courtesy may go on to say, beside everyday words. */
const MANNERS = new Set(
  wordList(`
    i im me my us help helps helped helpful assist assistance asking waiting patience confusion mix misunderstanding
    mistake error cleared clearer entirely trouble frustration inconvenience stopping stopped visiting dropping
    dropped reaching chatting checking clarifying letting telling message earlier early again today found liked have
    had shop store happened ready feedback anytime tomorrow tonight weekend day week time all pointing correcting
    taking now was were wait
  `),
);
const WARM = new RegExp(
  `^${oneOf("thanks? thankful grateful appreciated? glad pleasure delight(?:ed)? sorry apolog\\w+ hop(?:e|ing) wish(?:ing|es)? chat(?:ting)? patience")}$`,
);
/** With one of these, a warm word may be wrapped around an offer. */
const NOT_ONLY_MANNERS = having(
  oneOf("IT it ones? gift second tomorrow tonight ready will ill youll could"),
  "(?:on|from) (?:us|me)",
);
/** Good wishes are about the shopper's own news, which may have a date: "Good luck with the new job on Monday". */
const WISHES_WELL = new RegExp(
  either(
    "^(?:congratulations|congrats|(?:good|best of) luck|safe travels)(?: (?:on|with|at|for|to)(?: \\w+){1,6})?$",
    "^(?:im )?(?:so )?sorry (?:to hear |that )*(?:your|the) (?:\\w+ )?" +
      "(?:trip|party|event|picnic|plans|hike|flight) (?:was|were|got) \\w+$",
  ),
);
const GIVES_SOMETHING =
  /\b(?:on|from) (?:us|me)\b|\bsecond\b|(?<!\b(?:a|the|thoughtful|lovely|nice) )\bgift$|\bis ready\b/;

export function isCourtesy(plain: string, shown: Facts[]): boolean {
  if (WISHES_WELL.test(plain) && isTheirOwnNews(plain, shown)) return true;
  if (isFriendly(plain, shown)) return true;
  const match = COURTESY.exec(plain);
  const rest = match?.[1] ?? "";
  if (!match || GIVES_SOMETHING.test(rest) || SUGGESTS_MORE.test(rest.replace("here", ""))) return false;
  const asks = /^(?:\w+ )?(?:tell me|let me know|ask)\b/.test(plain);
  return isAllKnown(rest.replace(POINTING, " "), shown, asks ? [MANNERS, ASKING] : [MANNERS]);
}

/** A warm word anywhere, in a clause that leaves the goods and trade out of it. */
function isFriendly(plain: string, shown: Facts[]): boolean {
  const words = plain.split(" ");
  const clause = withNamesMarked(words, shown);
  const isPlain = (word: string): boolean => WARM.test(word) || MANNERS.has(word) || isEveryday(word);
  if (!words.some((word) => WARM.test(word)) || NOT_ONLY_MANNERS.test(clause) || SUGGESTS_MORE.test(clause))
    return false;
  return areHarmless(
    words.filter((word) => !isPlain(word)),
    clause,
  );
}

function isTheirOwnNews(plain: string, shown: Facts[]): boolean {
  const news = withNamesMarked(plain.split(" "), shown).replace(/ (?:promotion|cancell?ed)$/, "");
  return !speaksOfTrade(news) && !/\b(?:IT|it)\b/.test(news);
}
