// The vectors of every product and passage, in memory, and how each is scored against a query.

import type Database from "better-sqlite3";
import { splitLines } from "../../tools/catalog/lines.ts";
import type { Product } from "../../tools/catalog/records.ts";
import { joinBlocks, type Passage } from "../../tools/policy/records.ts";
import { splitSentences } from "../../tools/text/cut.ts";
import type { Encoder } from "./encoder.ts";
import { indexVectors, type VectorIndex } from "./nearest.ts";
import { cosine, type Vector } from "./vectors.ts";

const BATCH = 200;
const DESCRIPTION_LENGTH = 600;
const MAX_SENTENCES = 40;
const NEAREST_PRODUCTS = 100;
const LANGUAGE_SAMPLE_LENGTH = 300;
/** In a larger catalog, a listing's lines get their vectors when a shopper first asks about it. */
const MAX_PRODUCTS_WITH_LINES = 20_000;

export type GetVector = (text: string) => Promise<Vector>;
export type ProductIndex = VectorIndex;
export type PassageIndex = Map<string, { whole: Vector; sentences: Vector[] }>;

/** In batches, so that no read stays open while vectors are made. */
function* readProducts(store: Database.Database): Generator<Product> {
  const next = store.prepare(`SELECT rowid, record FROM products WHERE rowid > ? ORDER BY rowid LIMIT ${BATCH}`);
  for (let after = 0; ; ) {
    const rows = next.all(after) as { rowid: number; record: string }[];
    if (rows.length === 0) return;
    for (const { rowid, record } of rows) {
      after = rowid;
      yield JSON.parse(record);
    }
  }
}

function describeProduct({ title, category, tags, lines }: Product): string {
  const labels = [category, ...tags.slice(0, 8)].filter(Boolean).join(", ");
  return [title, labels, ...lines].filter(Boolean).join(". ").slice(0, DESCRIPTION_LENGTH);
}

export function canReadCatalog(store: Database.Database, encoder: Encoder): boolean {
  const sample = store.prepare(`SELECT record FROM products LIMIT ${BATCH}`).pluck().all() as string[];
  const texts = sample.map((record) => describeProduct(JSON.parse(record)).slice(0, LANGUAGE_SAMPLE_LENGTH));
  return encoder.canRead(texts.join(" "));
}

/** A product's vector is the mean of its title's and its description's. */
export async function indexProducts(store: Database.Database, getVector: GetVector): Promise<ProductIndex> {
  const vectors = new Map<string, Vector>();
  for (const product of readProducts(store)) {
    const title = await getVector(product.title);
    const description = await getVector(describeProduct(product));
    vectors.set(
      product.id,
      title.map((value, at) => Math.round((value + (description[at] as number)) / 2)),
    );
  }
  return indexVectors(vectors);
}

export async function prepareLines(store: Database.Database, products: number, getVector: GetVector): Promise<void> {
  if (products > MAX_PRODUCTS_WITH_LINES) return;
  for (const product of readProducts(store)) {
    for (const line of splitLines(product)) await getVector(line);
  }
}

export function countPassages(store: Database.Database): number {
  return store.prepare("SELECT count(*) FROM passages").pluck().get() as number;
}

/** A store may have pages in several languages, and those that the model cannot read are left out. */
export async function indexPassages(
  store: Database.Database,
  encoder: Encoder,
  getVector: GetVector,
): Promise<PassageIndex> {
  const pages = store.prepare("SELECT json_group_array(json(record)) FROM passages GROUP BY source, url, page");
  const index: PassageIndex = new Map();
  for (const page of pages.pluck().all() as string[]) {
    const passages: Passage[] = JSON.parse(page);
    if (!encoder.canRead(passages.map(({ heading, blocks }) => `${heading} ${joinBlocks(blocks)}`).join(" "))) continue;
    for (const { id, heading, blocks } of passages) {
      const sentences: Vector[] = [];
      const texts = [heading, ...splitSentences(joinBlocks(blocks)).slice(0, MAX_SENTENCES)].filter(Boolean);
      for (const text of texts) sentences.push(await getVector(text));
      index.set(id, { whole: await getVector(`${heading}\n${joinBlocks(blocks)}`), sentences });
    }
  }
  return index;
}

/** The nearest products, nearest first, and then those in `alsoIds`. */
export function scoreProducts(index: ProductIndex, query: Float32Array, alsoIds: string[]): Map<string, number> {
  const scores = new Map(index.findNearest(query, NEAREST_PRODUCTS));
  for (const id of alsoIds) {
    const vector = index.vectors.get(id);
    if (vector) scores.set(id, cosine(query, vector));
  }
  return scores;
}

/** An answer is usually one sentence, so the best one counts for as much as the whole passage. */
export function scorePassages(index: PassageIndex, query: Float32Array): Map<string, number> {
  const scores = new Map<string, number>();
  for (const [id, { whole, sentences }] of index) {
    const best = Math.max(0, ...sentences.map((sentence) => cosine(query, sentence)));
    scores.set(id, (cosine(query, whole) + best) / 2);
  }
  return scores;
}
