// Decides whether a product is the kind of thing asked for, or only shares a word with the search.

import { termOf } from "../text/terms.ts";
import type { Candidate } from "./candidates.ts";
import { isAccessory, isGoods, isMaterial, isVague } from "./goods.ts";
import { hasPhrase, type Match } from "./matches.ts";

/**
 * `whole` has every word of the thing's name, and `close` is such a thing though it lacks one. Only these two can be an
 * answer. An `accessory` or a `related` product may follow an answer, and never stands in for one.
 */
export type Fit = "whole" | "close" | "accessory" | "related" | "none";

export function fitOf(candidate: Candidate, matches: Match[]): Fit {
  const head = matches.find(({ term }) => term.isHead);
  if (!head) return fitWithoutANoun(matches);
  const names = matches.filter(({ term }) => term.role === "name");
  const named = names.filter(isInAName);
  if (!head.field) return fitWithoutTheHead(candidate, head, names);
  if (goesWith(candidate, head, matches)) return "accessory";
  if (!isInAName(head) && isSomethingElse(candidate, head, matches)) return "none";
  if (names.every(({ field }) => field)) return "whole";
  if (!isInAName(head)) return named.length >= 2 ? "related" : "none";
  if (names.filter(({ field }) => field).length >= 2) return "close";
  // Any mug may be a coffee mug. But a bag is not a sleeping bag, nor is a backpack a gaming laptop for its tag.
  const isSuchAThing = head.field === "title" && (isGoods(head.phrase ?? "") || isTheThing(candidate, head));
  return isSuchAThing && !isVague(termOf(head.term.word)) ? "close" : "related";
}

function isInAName({ field }: Match): boolean {
  return field === "title" || field === "labels";
}

export function isTheThing({ thing }: Candidate, { term }: Match): boolean {
  return term.spellings.some((phrase) => phrase === thing || phrase.endsWith(` ${thing}`));
}

/** "Navy, 12 oz", or "eco friendly". */
function fitWithoutANoun(matches: Match[]): Fit {
  const needed = matches.filter(({ term }) => term.role === "quality" || term.role === "number");
  return needed.every(({ field }) => field) && matches.some(({ field }) => field) ? "whole" : "none";
}

/** The last word is not always the thing: it may be a brand, a model or an afterthought, as in "mugs today". */
function fitWithoutTheHead(candidate: Candidate, head: Match, names: Match[]): Fit {
  const named = names.filter(isInAName);
  const thing = named.find((match) => isTheThing(candidate, match));
  const missing = termOf(head.term.word);
  if (thing && !isGoods(missing) && (named.length >= 2 || isPlural(thing.term.word))) return "close";
  const telling = named.filter(({ field, phrase = "" }) => field === "title" && !isMaterial(phrase));
  // A "Coffee Mug" is no "coffee mug warmer", and it takes more of the other words to make up for such a one.
  const isAnotherThing = isGoods(missing) && (thing !== undefined || !isVague(missing));
  if (telling.length >= (isAnotherThing ? 3 : 2)) return "close";
  return named.length > 0 ? "related" : "none";
}

function isPlural(word: string): boolean {
  return /[^su]s$/.test(word);
}

/** For "mug": a "Mug Lid", a "Lid for Mugs" or a "Mug Cake", unless the search asks for that too. */
function goesWith(candidate: Candidate, head: Match, matches: Match[]): boolean {
  if (head.field !== "title" || matches.some((match) => isTheThing(candidate, match))) return false;
  const [before = "", after = ""] = ` ${candidate.title} `.split(` ${head.phrase} `);
  const [next = ""] = after.split(" ");
  if (isAccessory(next) || (isAccessory(candidate.thing) && hasPhrase(before.trim(), "for"))) return true;
  const isLabelled = hasPhrase(candidate.labels, head.phrase ?? "");
  return isGoods(head.phrase ?? "") && next === candidate.thing && isGoods(next) && !isVague(next) && !isLabelled;
}

/** A mug whose description has "dishwasher" is still a mug. "Midnight Fig" may well be the candle that its own has. */
function isSomethingElse(candidate: Candidate, head: Match, matches: Match[]): boolean {
  const asksForGoods = isGoods(termOf(head.term.word));
  const isAskedFor = head.followsOn && matches.some((match) => isTheThing(candidate, match));
  return asksForGoods && isGoods(candidate.thing) && !isAskedFor;
}
