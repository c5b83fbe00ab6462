// The local model reads only English, so this catalog is the demo's names and sentences, shuffled.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEMO_FOLDER } from "../../server/package.ts";
import { splitSentences } from "../../tools/text/cut.ts";
import { type InventedProduct, seeded } from "./catalog.ts";
import { scratchFolder } from "./stage.ts";

const SENTENCES_IN_A_DESCRIPTION = 4;
const PLACES = "Alpine Bay Canyon Coast Desert Forest Garden Island Lake Meadow Prairie River Valley".split(" ");

export const STYLES = "Classic Compact Deluxe Everyday Heritage Modern Rugged Slim Sport Studio Urban Vintage".split(
  " ",
);
export const NEEDS = [
  "keep my coffee warm",
  "keep the rain off",
  "carry a laptop",
  "wear on a cold walk",
  "take notes",
];
export const PEOPLE = ["my sister", "our new staff", "a teacher", "a long trip", "the office", "a picnic", "a student"];
export const DEMO_PRODUCTS: { title: string; description: string }[] = JSON.parse(
  readFileSync(join(DEMO_FOLDER, "exports", "catalog.json"), "utf8"),
).products;

export const random = seeded(20_270_101);

export function pick<Item>(items: Item[]): Item {
  return items[Math.floor(random() * items.length)] as Item;
}

/** Past `listings` products the words repeat, at other prices, so that fewer vectors have to be made. */
export function inventEnglishProducts(count: number, listings = count): InventedProduct[] {
  const sentences = DEMO_PRODUCTS.flatMap(({ description }) => splitSentences(description));
  const words = Array.from({ length: listings }, () => ({
    title: `${pick(PLACES)} ${pick(STYLES)} ${pick(DEMO_PRODUCTS).title}`,
    description: Array.from({ length: SENTENCES_IN_A_DESCRIPTION }, () => pick(sentences)).join(" "),
  }));
  return Array.from({ length: count }, (_, index) => ({
    ...(words[index % listings] as { title: string; description: string }),
    id: `p${index}`,
    tags: [],
    price: (1 + 99 * random()).toFixed(2),
    stock: "in_stock",
  }));
}

export function writeEnglishFeed(products: InventedProduct[]): string {
  const file = join(scratchFolder(), "feed.json");
  writeFileSync(file, JSON.stringify({ floorwalker: 1, currency: "USD", products }));
  return file;
}
