// Every product and passage, shown or hidden, with where it came from and when it was true. For the console's Knowledge
// page and `floorwalker sources`.

import type { Product } from "../../tools/catalog/records.ts";
import { joinBlocks, type Passage } from "../../tools/policy/records.ts";
import type { StoreReader } from "../../tools/store.ts";
import { describePrice } from "./records/changes.ts";
import { confirmedTime, readKnownSources } from "./records/freshness.ts";
import { matchProducts, productKey } from "./records/match-products.ts";
import { hasAllWords, nameSource, splitWords } from "./source-list.ts";

export interface Search {
  /** Each of its words must be there, in any letter case. */
  text: string;
  only?: "hidden" | "featured";
  limit: number;
  offset: number;
}

export interface ProductListing {
  id: string;
  title: string;
  price: string;
  /** All that list it, with the one that counts for most first. */
  sources: string[];
  asOf: string | null;
  isHidden: boolean;
  isFeatured: boolean;
}

export interface PassageListing {
  id: string;
  page: string;
  heading: string;
  text: string;
  source: string;
  asOf: string | null;
  isHidden: boolean;
}

const PRODUCT_WORDS = `id || ' ' || (record ->> 'title') || ' ' ||
  coalesce((SELECT group_concat(value ->> 'sku', ' ') FROM json_each(record, '$.variants')), '')`;

/** By id. The search is of ids, names and SKUs. */
export function listProducts(store: StoreReader, { text, only, limit, offset }: Search): ProductListing[] {
  const patterns = splitWords(text).map(toGlob);
  const isFound = patterns.map(() => `AND ${PRODUCT_WORDS} GLOB ?`).join(" ");
  const rows = store.lists<[string, number, number]>(
    `SELECT record, is_hidden, id IN featured_products AS is_featured
     FROM (SELECT id, record, 0 AS is_hidden FROM products UNION ALL SELECT id, record, 1 FROM hidden_products)
     WHERE ${only ? `is_${only}` : "TRUE"} ${isFound} ORDER BY id LIMIT ? OFFSET ?`,
    ...[...patterns, limit, offset],
  );
  const known = readKnownSources(store);
  return rows.map(([record, isHidden, isFeatured]) => {
    const product: Product = JSON.parse(record);
    const { id, title } = product;
    const listings = matchProducts(store, known, productKey(id)).find((one) => one.id === id)?.listings ?? [];
    const sources = listings.filter(({ record }) => record !== null).map(({ source }) => nameSource(source.id));
    const marks = { isHidden: isHidden === 1, isFeatured: isFeatured === 1 };
    return { id, title, price: describePrice(product), sources, asOf: listings[0]?.at ?? null, ...marks };
  });
}

/** LIKE folds the case of ASCII only. In brackets a character is also no longer a wildcard. */
function toGlob(word: string): string {
  const classes = [...word].map((letter) =>
    letter === "^" || letter === "]" ? letter : `[${letter}${letter.toUpperCase()}]`,
  );
  return `*${classes.join("")}*`;
}

/** By source, and then in page order, with those that are hidden last. */
export function listPassages(store: StoreReader, { text, only, limit, offset }: Search): PassageListing[] {
  const words = splitWords(text);
  const found = readPassages(store)
    .filter(({ isHidden }) => !only || (only === "hidden" && isHidden))
    .filter(({ id, page, heading, text, source }) => hasAllWords([id, page, heading, text, source].join(" "), words));
  return found.slice(offset, offset + limit);
}

export function findPassage(store: StoreReader, id: string): PassageListing | undefined {
  return readPassages(store).find((passage) => passage.id === id);
}

function readPassages(store: StoreReader): PassageListing[] {
  const sources = readKnownSources(store);
  const rows = store.lists<[string, string, number]>(
    "SELECT source, record, 0 FROM passages UNION ALL SELECT source, record, 1 FROM hidden_passages",
  );
  return rows.map(([sourceId, record, isHidden]) => {
    const { id, page, heading, blocks }: Passage = JSON.parse(record);
    const source = sources.get(sourceId);
    const asOf = source ? confirmedTime(source, source.asOf) : null;
    return {
      id,
      page,
      heading,
      text: joinBlocks(blocks),
      source: nameSource(sourceId),
      asOf,
      isHidden: isHidden === 1,
    };
  });
}
