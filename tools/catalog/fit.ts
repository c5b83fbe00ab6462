// Decides whether a product is the kind of thing asked for, or only shares a word with the search.

import { toTerm } from "../text/terms.ts";
import type { Candidate } from "./candidates.ts";
import { hasPhrase, type Match } from "./matches.ts";
import { areUnlike, isAccessory, isDefinite, isGoods, isMaterial, isPreposition, isVague } from "./word-roles.ts";

/**
 * The "head" of a search is its main noun: "mug" in "navy mug with a lid".
 *
 * `whole` has every word of the thing's name, and `close` is such a thing though it lacks one. Only these two can be an
 * answer. An `accessory` or a `related` product may follow an answer, and never stands in for one.
 */
export type Fit = "whole" | "close" | "accessory" | "related" | "none";

/** A description says what its product is in about this many words, if it does at all. */
const OPENING_WORDS = 30;
const USED_WITH = / (?:for|on|in|into|under|your|fit|hold)(?: \S+){0,2} $/;

export function judgeFit(candidate: Candidate, matches: Match[]): Fit {
  const head = matches.find(({ term }) => term.isHead);
  if (!head) return judgeWithoutNoun(matches);
  if (!head.field) return judgeWithoutHead(candidate, head, matches);
  if (isAccessoryFor(candidate, head, matches)) return "accessory";
  if (head.field === "body" && onlyMentions(candidate, head, matches)) return "none";
  const names = matches.filter(({ term }) => term.role === "name");
  const found = names.filter(({ field }) => field);
  if (found.length === names.length) return "whole";
  if (head.field === "body") return names.filter(isInAName).length >= 2 ? "related" : "none";
  if (found.length >= 2) return "close";
  // Any mug may be a coffee mug. But a bag is not a sleeping bag, nor is a backpack a gaming laptop for its tag.
  const asked = toTerm(head.term.word);
  const isSuchAThing =
    head.field === "title" && !head.onlySharesStem && (isGoods(asked) || isTheThing(candidate, head));
  return isSuchAThing && !isVague(asked) ? "close" : "related";
}

export function isTheThing({ thing }: Candidate, { term }: Match): boolean {
  return term.spellings.some((phrase) => phrase === thing || phrase.endsWith(` ${thing}`));
}

function isInAName({ field }: Match): boolean {
  return field === "title" || field === "labels";
}

/** "Navy, 12 oz", or "eco friendly". */
function judgeWithoutNoun(matches: Match[]): Fit {
  const needed = matches.filter(({ term }) => term.role === "quality" || term.role === "number");
  return needed.every(({ field }) => field) && matches.some(({ field }) => field) ? "whole" : "none";
}

/** The last word is not always the thing: it may be a brand, a model or an afterthought, as in "mugs today". */
function judgeWithoutHead(candidate: Candidate, head: Match, matches: Match[]): Fit {
  const missing = toTerm(head.term.word);
  const named = matches.filter(
    (match) => isInAName(match) && match.term.role !== "unit" && !isPreposition(match.term.word),
  );
  const thing = named.find((match) => isTheThing(candidate, match));
  if (!thing && isDefinite(missing) && isDefinite(candidate.thing)) return "none";
  const telling = named.filter(tellsWhatItIs);
  if (isGoods(missing)) {
    // A "Coffee Mug" is no "coffee mug warmer", and it takes more of the other words to make up for such a one.
    if (telling.length >= (thing || isDefinite(missing) ? 3 : 2)) return "close";
    return named.length >= 2 || (isVague(missing) && telling.length > 0) ? "related" : "none";
  }
  const isOneEnough = head.term.found.some(({ titles }) => titles > 0) || /[^su]s$/.test(thing?.term.word ?? "");
  const hasAName = telling.some(({ term, spelling }) => term.role === "name" && !spelling?.isGuess);
  if (telling.length >= 2 || (hasAName && isOneEnough)) return "close";
  return named.length >= 2 || named.some(({ term }) => term.role === "name") ? "related" : "none";
}

/** Things of every kind are navy, steel or 12 oz. */
function tellsWhatItIs({ term, field }: Match): boolean {
  return field === "title" && term.role !== "quality" && term.role !== "number" && !isMaterial(toTerm(term.word));
}

/** For "mug": a "Mug Lid", a "Lid for Mugs" or a "Mug Cake", unless the search asks for that too. */
function isAccessoryFor(candidate: Candidate, { field, spelling }: Match, matches: Match[]): boolean {
  if (field !== "title" || !spelling || matches.some((match) => isTheThing(candidate, match))) return false;
  const [before = "", after = ""] = ` ${candidate.title} `.split(` ${spelling.phrase} `);
  const [next = ""] = after.split(" ");
  if (isAccessory(next) || (isAccessory(candidate.thing) && hasPhrase(before.trim(), "for"))) return true;
  return areUnlike(spelling.phrase, next) && !hasPhrase(candidate.labels, spelling.phrase);
}

/** A mug whose description has "dishwasher" is still a mug. "Midnight Fig" may well be the candle that its own has. */
function onlyMentions(candidate: Candidate, head: Match, matches: Match[]): boolean {
  const isAskedFor = head.isAdjacent && matches.some((match) => isTheThing(candidate, match));
  if (isAskedFor || !isGoods(toTerm(head.term.word))) return false;
  const [before = "", after = ""] = ` ${candidate.body} `.split(` ${head.spelling?.phrase} `);
  const isLate = before.split(" ").length > OPENING_WORDS;
  const isUsedWith = USED_WITH.test(`${before} `) || /^(?:safe|proof)\b/.test(after);
  // For an "office desk", it is not enough to be filed under Office and to say "desk" somewhere.
  const others = matches.filter(({ term }) => term.role === "name" && !term.isHead);
  const isApart = others.length > 0 && !head.isAdjacent && !others.some(({ field }) => field === "title");
  return isGoods(candidate.thing) || isLate || isUsedWith || isApart;
}
