// Finds the vectors nearest to a query. A cosine with each of 100,000 takes too long for a shopper's turn, so a large
// set is first narrowed by how many of a vector's signs differ from the query's, which is 30 times less work.

import { MODEL } from "./model.ts";
import { cosine, type Vector } from "./vectors.ts";

/** So many get a real cosine. A set of no more than this is therefore searched exactly. */
const SHORTLIST = 5000;
const WORDS = MODEL.dimensions / 32;

export interface VectorIndex {
  vectors: Map<string, Vector>;
  /** Ids and their cosines, nearest first. */
  findNearest(query: Float32Array, count: number): [string, number][];
}

export function indexVectors(vectors: Map<string, Vector>, shortlist = SHORTLIST): VectorIndex {
  const entries = [...vectors];
  const signs = new Int32Array(entries.length * WORDS);
  for (const [row, [, vector]] of entries.entries()) signs.set(packSigns(vector), row * WORDS);

  function findNearest(query: Float32Array, count: number): [string, number][] {
    const scored = findLowest(countDifferences(signs, packSigns(query)), shortlist).map((row): [string, number] => {
      const [id, vector] = entries[row] as [string, Vector];
      return [id, cosine(query, vector)];
    });
    return scored.sort((a, b) => b[1] - a[1]).slice(0, count);
  }

  return { vectors, findNearest };
}

/** One bit for each number, set if it is positive. */
function packSigns(vector: Vector | Float32Array): Int32Array {
  const words = new Int32Array(WORDS);
  for (let at = 0; at < MODEL.dimensions; at++) {
    if ((vector[at] as number) > 0) words[at >> 5] = (words[at >> 5] as number) | (1 << (at & 31));
  }
  return words;
}

/** The Hamming distance of each row. */
function countDifferences(signs: Int32Array, query: Int32Array): Uint16Array {
  const distances = new Uint16Array(signs.length / WORDS);
  for (let row = 0; row < distances.length; row++) {
    let distance = 0;
    for (let word = 0; word < WORDS; word++) {
      distance += countBits((signs[row * WORDS + word] as number) ^ (query[word] as number));
    }
    distances[row] = distance;
  }
  return distances;
}

/** Adds the bits in pairs, then in fours, then in bytes. */
function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The rows of the lowest distances. A distance is a small whole number, so they are put in buckets and not sorted. */
function findLowest(distances: Uint16Array, count: number): number[] {
  const buckets = Array.from({ length: MODEL.dimensions + 1 }, (): number[] => []);
  for (let row = 0; row < distances.length; row++) buckets[distances[row] as number]?.push(row);
  let rows: number[] = [];
  for (const bucket of buckets) if (rows.length < count) rows = rows.concat(bucket);
  return rows.slice(0, count);
}
