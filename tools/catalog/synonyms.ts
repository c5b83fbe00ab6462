import { isUnspaced, toTerms } from "../text/terms.ts";
import { SEARCH } from "../text/word-lists.ts";

/** Each group's words or phrases name one thing. */
export type Synonyms = string[][];

/** `own` is the merchant's. A `near` one is another thing, which may do when the store lacks the one asked for. */
export type SynonymKind = "own" | "same" | "near";

/** Groups of phrases in terms, under each term that one of their phrases starts with. */
type Groups = Map<string, Synonyms>;

const SAME = parseGroups(SEARCH.text("same things"));
const NEAR = parseGroups(SEARCH.text("near things"));
const ownGroupsCache = new WeakMap<Synonyms, Groups>();

export interface Synonym {
  /** How many of the terms it stands for. */
  length: number;
  phrase: string;
  kind: SynonymKind;
}

/** The other names for whatever these terms start with. */
export function findSynonyms(terms: string[], own: Synonyms): Synonym[] {
  const ownGroups = ownGroupsCache.get(own) ?? indexGroups(own);
  ownGroupsCache.set(own, ownGroups);
  const said = `${terms.join(" ")} `;
  return [
    ...findInGroups(ownGroups, said, "own"),
    ...findInGroups(SAME, said, "same"),
    ...findInGroups(NEAR, said, "near"),
  ];
}

function findInGroups(groups: Groups, said: string, kind: SynonymKind): Synonym[] {
  const likely = groups.get(firstTerm(said)) ?? [];
  return likely.flatMap((group) => {
    const match = group.find((phrase) => said.startsWith(`${phrase} `));
    if (!match) return [];
    // Such a script has a term for each pair of characters, and they are all one word of the search.
    const length = isUnspaced(match) ? 1 : match.split(" ").length;
    return group.filter((phrase) => phrase !== match).map((phrase) => ({ length, phrase, kind }));
  });
}

function firstTerm(phrase: string): string {
  return phrase.split(" ", 1)[0] ?? "";
}

function parseGroups(list: string): Groups {
  return indexGroups(list.split(";").map((group) => group.split(",")));
}

function indexGroups(synonyms: Synonyms): Groups {
  const groups: Groups = new Map();
  for (const names of synonyms) {
    const phrases = names.map((name) => toTerms(name).join(" ")).filter(Boolean);
    // Longest first, so that "tote bag" is tried before "tote".
    phrases.sort((a, b) => b.length - a.length);
    for (const first of new Set(phrases.map(firstTerm))) groups.set(first, [...(groups.get(first) ?? []), phrases]);
  }
  return groups;
}
