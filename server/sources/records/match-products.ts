// Sorts the listings that share an id into products, gives each an id of its own, and merges what its listings say.

import type { Product, Variant } from "../../../tools/catalog/records.ts";
import type { StoreReader } from "../../../tools/store.ts";
import { slugify, splitIntoWords } from "../words.ts";
import { compareText, confirmedTime, type Dated, freshestFirst, isSupplier, type KnownSources } from "./freshness.ts";

/**
 * `partial` lost a bad row, and `unreadable` had no good one. `unpublished` is the source's own word, and `gone` is a
 * product that a site or a connector has stopped listing.
 */
export type ListingState = "listed" | "partial" | "unreadable" | "unpublished" | "gone";

/** Enough to tell whether two listings are the same product. */
export interface ProductIdentity {
  id: string;
  title: string;
  isRowNumber: boolean;
}

/** What one source says of one product. */
interface Listing extends Dated, ProductIdentity {
  state: ListingState;
  /** Its file has no price for any product, and so says nothing about prices. */
  lacksPrices: boolean;
  /** The product as JSON, if it is listed. */
  record: string | null;
}

export interface MatchedProduct {
  id: string;
  /** The one that counts for most is first. */
  listings: [Listing, ...Listing[]];
}

/** Products that share an id are told apart after a "~", so what comes before it finds them all. */
export function productKey(id: string): string {
  const end = id.indexOf("~");
  return end === -1 ? id : id.slice(0, end);
}

export function matchProducts(store: StoreReader, sources: KnownSources, key: string): MatchedProduct[] {
  const all = readListings(store, sources, key);
  const current = all.filter((listing) => listing.state !== "unreadable" && !isReplaced(listing, all));
  const groups: MatchedProduct["listings"][] = [];
  for (const listing of current.sort(byPriority)) {
    const group = groups.find((members) => belongsWith(listing, members));
    if (group) group.push(listing);
    else groups.push([listing]);
  }
  return assignIds(groups, key);
}

function readListings(store: StoreReader, sources: KnownSources, key: string): Listing[] {
  const sql = `SELECT source AS sourceId, as_of AS at, id, state, title, record, is_row_number AS isRowNumber,
    lacks_prices AS lacksPrices FROM listed_products WHERE key = ?`;
  return store.all<Omit<Listing, "source"> & { sourceId: string }>(sql, key).flatMap((row) => {
    const source = sources.get(row.sourceId);
    if (!source) return [];
    // That a product has gone is not news again at every sync, so a later file can bring it back.
    const at = row.state === "gone" ? row.at : confirmedTime(source, row.at);
    return { ...row, source, at, isRowNumber: Boolean(row.isRowNumber), lacksPrices: Boolean(row.lacksPrices) };
  });
}

/** A newer copy of a file replaces all of it, but for a product whose own rows there could not be read. */
function isReplaced({ source, id }: Listing, all: Listing[]): boolean {
  if (source.replacedBy !== null) return true;
  const damaged = all.filter((other) => other.id === id && (other.state === "unreadable" || other.state === "partial"));
  return source.newerCopies.some((copy) => copy.hasAllProducts && !damaged.some((other) => other.source === copy));
}

/** The store's own word comes before a supplier's, and a whole record before one that lost a row. */
function byPriority(a: Listing, b: Listing): number {
  return (
    Number(isSupplier(a.source.id)) - Number(isSupplier(b.source.id)) ||
    Number(a.state === "partial") - Number(b.state === "partial") ||
    freshestFirst(a, b) ||
    compareText(a.id, b.id)
  );
}

function belongsWith(listing: Listing, members: Listing[]): boolean {
  // What one source lists apart is apart.
  if (members.some(({ source }) => source === listing.source)) return false;
  return members.some((member) => isSameProduct(member, listing));
}

/** For two with one key. Any sheet can have a row 1, so such an id joins nothing unless the names agree too. */
export function isSameProduct(a: ProductIdentity, b: ProductIdentity): boolean {
  return a.isRowNumber || b.isRowNumber ? namesAgree(a.title, b.title) : a.id === b.id;
}

/** "Harbor Mug" agrees with "Harbor Mug, 12 oz". */
function namesAgree(a: string, b: string): boolean {
  const [first, second] = [splitIntoWords(a.toLowerCase()), splitIntoWords(b.toLowerCase())];
  const [shorter, longer] = first.length <= second.length ? [first, second] : [second, first];
  return shorter.length > 0 && shorter.every((word) => longer.includes(word));
}

/** Who keeps a contested id goes by names alone, so that it does not change hands whenever a file is saved again. */
function assignIds(groups: MatchedProduct["listings"][], key: string): MatchedProduct[] {
  const taken = new Set<string>();
  const shown = groups.filter(([lead]) => lead.record !== null).sort(byClaimToId);
  return shown.map((listings) => {
    const [{ id: own, title }] = listings;
    let id = taken.has(own) ? `${key}~${slugify(title)}` : own;
    while (taken.has(id)) id += "~";
    taken.add(id);
    return { id, listings };
  });
}

function byClaimToId(a: MatchedProduct["listings"], b: MatchedProduct["listings"]): number {
  const isOnlyRowNumber = (listings: Listing[]): number => Number(listings.every(({ isRowNumber }) => isRowNumber));
  return (
    isOnlyRowNumber(a) - isOnlyRowNumber(b) ||
    compareText(a[0].source.series, b[0].source.series) ||
    compareText(a[0].id, b[0].id)
  );
}

/** One product from all that list it. The freshest listing leads, and older ones fill in what it does not say. */
export function mergeProduct({ id, listings: [lead, ...others] }: MatchedProduct): Product {
  let product: Product = { ...JSON.parse(lead.record as string), id };
  let { lacksPrices } = lead;
  for (const listing of others) {
    // What was said before the product was withdrawn is no longer to be trusted.
    if (listing.record === null) break;
    const older: Product = JSON.parse(listing.record);
    if (lacksPrices && !listing.lacksPrices) product = withPrices(product, older);
    lacksPrices &&= listing.lacksPrices;
    product = fillProduct(product, older);
  }
  return product;
}

/** The prices come with their variants, and with the currency and the least quantity that they were given for. */
function withPrices(product: Product, priced: Product): Product {
  const { currency, minimumQuantity, platform } = priced;
  const variants = priced.variants.map((variant) => {
    const stock = findVariant(product, variant, priced)?.stock ?? "unknown";
    return stock === "unknown" ? variant : { ...variant, stock };
  });
  return { ...product, currency, minimumQuantity, platform, variants };
}

function fillProduct(product: Product, older: Product): Product {
  const matches = product.variants.map((variant) => findVariant(older, variant, product));
  // A cart link needs the platform's own id of every variant.
  const gainsCart = !product.platform && older.platform !== undefined && matches.every(Boolean);
  return {
    ...product,
    platform: gainsCart ? older.platform : product.platform,
    lines: product.lines.length > 0 ? product.lines : older.lines,
    tags: product.tags.length > 0 ? product.tags : older.tags,
    charges: product.charges.length > 0 ? product.charges : older.charges,
    brand: product.brand ?? older.brand,
    category: product.category ?? older.category,
    url: product.url ?? older.url,
    image: product.image ?? older.image,
    currency: product.currency ?? older.currency,
    leadTime: product.leadTime ?? older.leadTime,
    variants: product.variants.map((variant, index) => fillVariant(variant, matches[index], gainsCart)),
  };
}

/** A price is never filled in: a source that prices its other products has chosen not to price this one. */
function fillVariant(variant: Variant, older: Variant | undefined, takesId: boolean): Variant {
  if (!older) return variant;
  return {
    ...variant,
    id: takesId ? older.id : variant.id,
    sku: variant.sku ?? older.sku,
    barcode: variant.barcode ?? older.barcode,
    image: variant.image ?? older.image,
    stock: variant.stock === "unknown" ? older.stock : variant.stock,
  };
}

/** The variant of `product` that is the same as `wanted`, which is one of `owner`'s. */
function findVariant(product: Product, wanted: Variant, owner: Product): Variant | undefined {
  const bySku = wanted.sku === null ? [] : product.variants.filter(({ sku }) => sku === wanted.sku);
  if (bySku.length === 1) return bySku[0];
  if (wanted.options.length === 0 && product.variants.length + owner.variants.length > 2) return undefined;
  const values = joinOptionValues(wanted);
  return product.variants.find((variant) => joinOptionValues(variant) === values);
}

function joinOptionValues({ options }: Variant): string {
  return options
    .map(({ value }) => value.toLowerCase())
    .sort()
    .join("\n");
}
