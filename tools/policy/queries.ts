import { type Site, type StoreReader, webAddress } from "../store.ts";
import { byWorthToTheModel } from "./budget.ts";
import { indexPassages, type PassageIndex } from "./passage-index.ts";
import { readQuestion } from "./question.ts";
import { isAskedByAHeading, type Match, rankPassages } from "./rank.ts";
import type { Block, Passage } from "./records.ts";
import { SUBJECTS } from "./subjects.ts";

export interface Policies {
  /** Every passage in page order, or null when their text is more than `maxBytes`. */
  allWithin(maxBytes: number): Passage[] | null;
  /** As many of the best as fit, in page order. */
  likeliestWithin(question: string, maxBytes: number): Passage[];
  /** In page order. */
  byIds(ids: string[]): Passage[];
  /** Best first. */
  closest(question: string, limit: number): Match[];
  /** From 0 to 1, how sure it is that a message is about the pages. It is 1 only when a heading asks the same. */
  likelihood(message: string): number;
  /** Whether the founder has written any passage. */
  hasOwnAnswers(): boolean;
}

interface Shelf {
  version: number;
  /** In page order. A passage that two pages share is here once, from the first. */
  passages: Map<string, Passage>;
  bytes: Map<string, number>;
  index?: PassageIndex;
}

/** Passages are few and seldom change, so they are read again only when the database counts a change. */
const shelves = new WeakMap<StoreReader, Shelf>();
const SURE_BY_SUBJECTS = 0.95;

export function policiesOf(store: StoreReader, site: Site): Policies {
  const onSite = (passage: Passage): Passage => withAddresses(passage, site);
  const inPageOrder = (shelf: Shelf, ids: Set<string>): Passage[] =>
    [...shelf.passages.values()].filter(({ id }) => ids.has(id)).map(onSite);

  return {
    byIds: (ids) => (ids.length > 0 ? inPageOrder(shelfOf(store), new Set(ids)) : []),
    allWithin(maxBytes) {
      const { passages, bytes } = shelfOf(store);
      const total = [...bytes.values()].reduce((sum, size) => sum + size, 0);
      return total <= maxBytes ? [...passages.values()].map(onSite) : null;
    },
    likeliestWithin(question, maxBytes) {
      const shelf = shelfOf(store);
      return inPageOrder(shelf, idsWithin(shelf, question, maxBytes));
    },
    closest(question, limit) {
      const index = indexOf(shelfOf(store));
      const matches = rankPassages(index, readQuestion(question, index)).slice(0, limit);
      return matches.map((match) => ({ ...match, passage: onSite(match.passage) }));
    },
    hasOwnAnswers: () => [...shelfOf(store).passages.values()].some(({ isOwnAnswer }) => isOwnAnswer),
    likelihood: (message) => likelihoodOn(indexOf(shelfOf(store)), message),
  };
}

function shelfOf(store: StoreReader): Shelf {
  // The count is read first, so an import that lands between the two reads is seen by the next call.
  const version = store.get<{ changes: number }>("SELECT changes FROM passage_changes")?.changes ?? 0;
  const kept = shelves.get(store);
  if (kept?.version === version) return kept;

  const shelf: Shelf = { version, passages: new Map(), bytes: new Map() };
  // Not by rowid alone, or importing one page again would reorder what the model's cache holds.
  const sql = "SELECT id, bytes, record FROM passages ORDER BY source, url, page, rowid";
  for (const { id, bytes, record } of store.all<{ id: string; bytes: number; record: string }>(sql)) {
    if (shelf.passages.has(id)) continue;
    shelf.passages.set(id, JSON.parse(record));
    shelf.bytes.set(id, bytes);
  }
  shelves.set(store, shelf);
  return shelf;
}

function indexOf(shelf: Shelf): PassageIndex {
  shelf.index ??= indexPassages([...shelf.passages.values()]);
  return shelf.index;
}

function idsWithin(shelf: Shelf, question: string, maxBytes: number): Set<string> {
  const ids = new Set<string>();
  let room = maxBytes;
  for (const { id } of byWorthToTheModel(indexOf(shelf), question)) {
    const size = shelf.bytes.get(id) ?? 0;
    if (size > room) continue;
    ids.add(id);
    room -= size;
  }
  return ids;
}

function likelihoodOn(index: PassageIndex, message: string): number {
  const question = readQuestion(message, index);
  if (isAskedByAHeading(index, question)) return 1;
  const doubt = [...question.subjects].reduce((left, subject) => left * (1 - SUBJECTS[subject].sureness), 1);
  return Math.min(1 - doubt, SURE_BY_SUBJECTS);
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
