import { type Site, type StoreReader, webAddress } from "../store.ts";
import { contentTermsOf } from "../text/filler.ts";
import { anyOf } from "../text/terms.ts";
import type { Passage } from "./records.ts";
import { relatedTermsOf } from "./topics.ts";

export interface Policies {
  /** Every passage in page order, or null when their text is more than `maxBytes`. */
  allWithin(maxBytes: number): Passage[] | null;
  /** In page order. */
  byIds(ids: string[]): Passage[];
  /** Best first, by keywords. */
  closest(question: string, limit: number): Passage[];
}

/** A passage that two pages share is read once, from the first. */
const DISTINCT = "SELECT min(rowid) FROM passages";

export function policiesOf(store: StoreReader, site: Site): Policies {
  function read(sql: string, ...parameters: unknown[]): Passage[] {
    return store.all<{ record: string }>(sql, ...parameters).map((row) => {
      const passage: Passage = JSON.parse(row.record);
      return { ...passage, url: webAddress(passage.url, site.url) };
    });
  }

  function byIds(ids: string[]): Passage[] {
    const wanted = `${DISTINCT} WHERE id IN (SELECT value FROM json_each(?)) GROUP BY id`;
    return read(`SELECT record FROM passages WHERE rowid IN (${wanted}) ORDER BY rowid`, JSON.stringify(ids));
  }

  return {
    byIds,
    allWithin(maxBytes) {
      const all = `FROM passages WHERE rowid IN (${DISTINCT} GROUP BY id)`;
      const bytes = store.get<{ bytes: number }>(`SELECT total(bytes) AS bytes ${all}`)?.bytes ?? 0;
      return bytes <= maxBytes ? read(`SELECT record ${all} ORDER BY rowid`) : null;
    },
    closest(question, limit) {
      const ids = rankPassages(store, question).slice(0, limit);
      return byIds(ids).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
    },
  };
}

function rankPassages(store: StoreReader, question: string): string[] {
  const scores = scoresOf(store, contentTermsOf(question));
  for (const { terms, weight } of relatedTermsOf(question)) {
    for (const [id, score] of scoresOf(store, terms)) scores.set(id, (scores.get(id) ?? 0) + score * weight);
  }
  return [...scores].sort((a, b) => b[1] - a[1]).map(([id]) => id);
}

function scoresOf(store: StoreReader, terms: string[]): Map<string, number> {
  if (terms.length === 0) return new Map();
  const rows = store.all<{ id: string; score: number }>(
    `SELECT id, -bm25(passage_terms, 4, 1, 1) AS score
     FROM passage_terms JOIN passages ON passages.rowid = passage_terms.rowid
     WHERE passage_terms MATCH ? ORDER BY score DESC LIMIT 200`,
    anyOf(terms),
  );
  return new Map(rows.map(({ id, score }) => [id, score]));
}
