// A refusal is a frame that says "I can't" or "I don't know", around a matter. The matter may be in any words, since
// it is not asserted, so long as it sets no terms and hides no statement.

import { termOf, wordList, wordsOf } from "../../../tools/text/terms.ts";
import { COMMITS_OR_DENIES, type Facts, isInARecord } from "./facts.ts";
import { either, having, oneOf } from "./patterns.ts";
import { ASKS, CANNOT, NOT_FOUND, NOT_KNOWN, NOT_LISTED, OUT_OF_REACH } from "./refusal-frames.ts";
import { isEveryday } from "./vocabulary.ts";

const MAX_ECHOED_WORDS = 3;
const MAX_FEATURE_WORDS = 10;

/** What may be refused, in any form of the verb. "I can't refuse", "charge" or "wait" would turn it round. */
const ACTS = new Set(
  wordList(`
    accept access act add adjust alert alter amend answer apply approve arrange assist attach authorise authorize bend
    book browse call cancel change chase collect combine comment commit compare complete connect contact create credit
    deal decide delete deliver discount discuss do done download edit email enroll escalate exchange expedite extend
    file fix follow forward generate get give given grant haggle hand handle held help hold influence inspect
    interpret intervene issue judge list locate log look lower made make manage mark match message modify move
    negotiate notify offer open order override pass phone place print process provide pull put quote reach read
    recommend redirect reduce refund register remove reorder replace request reroute reserve reset resolve retrieve
    return reverse rush save schedule send sent set share ship show sign speak speed start submit swap switch take
    taken test text touch trace track transfer undo update upgrade upload use validate view vouch waive weigh
  `).map(termOf),
);
/** These may take a whole statement, which is then in doubt: "I can't promise it would arrive by Friday". */
const KNOWS = `${oneOf(`
  say(?:ing)? tell(?:ing)? know(?:ing)? confirm(?:ing)? promis(?:e|ing) guarantee(?:ing)? verify(?:ing)? check(?:ing)?
  see(?:ing)? predict(?:ing)? guess(?:ing)? speculate estimate advise determine judge recall assure
`)}(?: you)?`;

/** Leading and trailing words that change nothing. */
const SOFTENERS = new RegExp(
  either(
    `^(?:${oneOf("and so but as since because though although sorry unfortunately sadly")} |im afraid )+`,
    `(?<=\\b(?:i|im|am)) ${oneOf("really simply also honestly just actually still currently unfortunately")}\\b`,
    `(?: (?:from |in |through )(?:here|this chat|the chat)| here| myself| directly| for you| either way| for sure)+$`,
  ),
  "g",
);

/** "I can't offer more than half" and "I can't refund it without a receipt" state a rule. "I can't see why not" is a yes. */
const SETS_TERMS = having(
  "\\d+|(?:to|you) (?:charge|pay|wait)|that (?:have|had)|enough how|see (?:an?|any)",
  oneOf("than after before beyond under below above past unless without except until only once"),
  oneOf("why reason not wont wouldnt never no"),
  "(?:an?|any) (?:problem|issue|objection)s?",
);
/** "The listing doesn't mention a fee" would suggest that there is none. */
const BURDEN = having(
  oneOf(`
    fees? charg\\w+ surcharges? costs? pay\\w* postage tax\\w* dut(?:y|ies) setup minimums? limit\\w* restrictions?
    deadlines? exceptions? exclusions? conditions? requir\\w+ need\\w* receipts? delays? catch expir\\w+ harm trouble
    doubt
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
