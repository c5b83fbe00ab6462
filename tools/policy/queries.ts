import { type Site, type StoreReader, webAddress } from "../store.ts";
import { indexPassages, type PassageIndex } from "./passage-index.ts";
import { readQuestion } from "./question.ts";
import { type Match, rankForModel, rankPassages } from "./rank.ts";
import type { Block, Passage } from "./records.ts";
import { SUBJECTS } from "./subjects.ts";
import { plainWords } from "./words.ts";

export interface Policies {
  /** Every passage in page order, or null when their text is more than `maxBytes`. */
  allWithin(maxBytes: number): Passage[] | null;
  /** As many of the best as fit, in page order. */
  likeliestWithin(question: string, ranked: Match[], maxBytes: number): Passage[];
  /** In page order. */
  byIds(ids: string[]): Passage[];
  /** By words, best first: the passages that share any with the question, and those in `alsoIds`. */
  match(question: string, alsoIds?: string[]): Match[];
  /** The founder's answer to this very question, whatever its case and punctuation. */
  findOwnAnswer(question: string): Passage | undefined;
  /** From 0 to 1, how strongly a message names the subjects of policy pages. */
  likelihood(message: string): number;
  isEmpty(): boolean;
}

interface Cache {
  version: number;
  /** In page order. A passage that two pages share is here once, from the first. */
  passages: Map<string, Passage>;
  bytes: Map<string, number>;
  /** By the words of their questions. */
  ownAnswers: Map<string, Passage>;
  index?: PassageIndex;
}

/** Passages are few and seldom change, so they are read again only when the database counts a change. */
const caches = new WeakMap<StoreReader, Cache>();

export function openPolicies(store: StoreReader, site: Site): Policies {
  const onSite = (passage: Passage): Passage => withAddresses(passage, site);
  const inPageOrder = (cache: Cache, ids: Set<string>): Passage[] =>
    [...cache.passages.values()].filter(({ id }) => ids.has(id)).map(onSite);

  return {
    byIds: (ids) => (ids.length > 0 ? inPageOrder(readCache(store), new Set(ids)) : []),
    allWithin(maxBytes) {
      const { passages, bytes } = readCache(store);
      const total = [...bytes.values()].reduce((sum, size) => sum + size, 0);
      return total <= maxBytes ? [...passages.values()].map(onSite) : null;
    },
    likeliestWithin(question, ranked, maxBytes) {
      const cache = readCache(store);
      return inPageOrder(cache, fillBudget(cache, rankForModel(getIndex(cache), question, ranked), maxBytes));
    },
    match(question, alsoIds) {
      const index = getIndex(readCache(store));
      return rankPassages(index, readQuestion(question, index), new Set(alsoIds));
    },
    findOwnAnswer: (question) => readCache(store).ownAnswers.get(toKey(question)),
    isEmpty: () => readCache(store).passages.size === 0,
    likelihood: (message) => rateSubjects(getIndex(readCache(store)), message),
  };
}

function readCache(store: StoreReader): Cache {
  // The count is read first, so an import that lands between the two reads is seen by the next call.
  const version = store.get<{ changes: number }>("SELECT changes FROM passage_changes")?.changes ?? 0;
  const kept = caches.get(store);
  if (kept?.version === version) return kept;

  const cache: Cache = { version, passages: new Map(), bytes: new Map(), ownAnswers: new Map() };
  // Not by rowid alone, or importing one page again would reorder what the model's cache holds.
  const sql = "SELECT id, bytes, record FROM passages ORDER BY source, url, page, rowid";
  for (const { id, bytes, record } of store.all<{ id: string; bytes: number; record: string }>(sql)) {
    if (cache.passages.has(id)) continue;
    const passage: Passage = JSON.parse(record);
    cache.passages.set(id, passage);
    if (passage.isOwnAnswer) cache.ownAnswers.set(toKey(passage.heading), passage);
    cache.bytes.set(id, bytes);
  }
  caches.set(store, cache);
  return cache;
}

function toKey(question: string): string {
  return plainWords(question).join(" ") || question;
}

function getIndex(cache: Cache): PassageIndex {
  cache.index ??= indexPassages([...cache.passages.values()]);
  return cache.index;
}

function fillBudget(cache: Cache, likeliestFirst: Passage[], maxBytes: number): Set<string> {
  const ids = new Set<string>();
  let room = maxBytes;
  for (const { id } of likeliestFirst) {
    const size = cache.bytes.get(id) ?? 0;
    if (size > room) continue;
    ids.add(id);
    room -= size;
  }
  return ids;
}

function rateSubjects(index: PassageIndex, message: string): number {
  const question = readQuestion(message, index);
  const doubt = [...question.subjects].reduce((left, subject) => left * (1 - SUBJECTS[subject].sureness), 1);
  return 1 - doubt;
}

/** A picture whose address cannot be made whole is left out. */
function withAddresses(passage: Passage, site: Site): Passage {
  const url = webAddress(passage.url, site.url);
  const blocks = passage.blocks.flatMap((block): Block[] => {
    if (block.kind !== "picture") return [block];
    const address = webAddress(block.url, url ?? site.url);
    return address ? [{ ...block, url: address }] : [];
  });
  return { ...passage, url, blocks };
}
