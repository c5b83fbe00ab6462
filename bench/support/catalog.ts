// An invented catalog of any size, the same on every run. Its words are as unevenly common as a real one's.

import { closeSync, openSync, writeSync } from "node:fs";

const VOCABULARY_SIZE = 30_000;
/** Zipf's law, flattened at the top so that the commonest word is in about 62% of the products. */
const ZIPF_OFFSET = 9;
const WORDS_IN = { title: 5, tags: 3, description: 72 };
const COMMON_WORDS = 50;

export interface InventedProduct {
  id: string;
  title: string;
  tags: string[];
  description: string;
  price: string;
  stock: "in_stock" | "sold_out";
}

/** Numbers from 0 to 1, by Park and Miller's generator. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Seven letters that no stemmer shortens. */
function wordAt(rank: number): string {
  const syllables = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aiou"].map((vowel) => consonant + vowel));
  const { length } = syllables;
  const scattered = (rank * 7919) % length ** 3;
  return `${[1, length, length ** 2].map((place) => syllables[Math.floor(scattered / place) % length]).join("")}k`;
}

const WORDS = Array.from({ length: VOCABULARY_SIZE }, (_, rank) => wordAt(rank));

function drawWords(count: number, random: () => number): string[] {
  const span = (VOCABULARY_SIZE + ZIPF_OFFSET) / ZIPF_OFFSET;
  return Array.from({ length: count }, () => WORDS[Math.floor(ZIPF_OFFSET * span ** random()) - ZIPF_OFFSET] as string);
}

export function* inventedProducts(count: number): Generator<InventedProduct> {
  const random = seeded(20_260_101);
  for (let index = 0; index < count; index++) {
    yield {
      id: `p${index}`,
      title: drawWords(WORDS_IN.title, random).join(" "),
      tags: drawWords(WORDS_IN.tags, random),
      description: drawWords(WORDS_IN.description, random).join(" "),
      price: (1 + 99 * random()).toFixed(2),
      stock: random() < 0.9 ? "in_stock" : "sold_out",
    };
  }
}

/** Writes them as a Floorwalker feed, without holding them all. */
export function writeFeed(file: string, count: number): string {
  const descriptor = openSync(file, "w");
  let before = '{"floorwalker":1,"currency":"USD","products":[';
  for (const product of inventedProducts(count)) {
    writeSync(descriptor, `${before}\n${JSON.stringify(product)}`);
    before = ",";
  }
  writeSync(descriptor, "]}");
  closeSync(descriptor);
  return file;
}

/** Each is two to four of the fifty commonest words: the most work that a search can be. */
export function commonWordQueries(count: number): string[] {
  const random = seeded(7_654_321);
  return Array.from({ length: count }, (_, index) => {
    const words = new Set<string>();
    while (words.size < 2 + (index % 3)) words.add(WORDS[Math.floor(random() * COMMON_WORDS)] as string);
    return [...words].join(" ");
  });
}
