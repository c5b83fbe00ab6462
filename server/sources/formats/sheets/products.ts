// Any sheet of products: one that a person made, Etsy's listings, or a Google Merchant feed.

import type { Charge, PriceBreak, Product, Variant } from "../../../../tools/catalog/records.ts";
import { wordList } from "../../../../tools/text/terms.ts";
import { createProduct, type Entry, warning } from "../../entries.ts";
import { decodeEntities, lastCategory, parseLink, slugify, splitList } from "../../words.ts";
import { descriptionLines } from "../pages/description.ts";
import type { Candidate, Group, Positions, Row, Table, TableFormat } from "../table/format.ts";
import { BadRow, hasAll, hasAny, isOnShow, readRows } from "../table/rows.ts";
import { parseAmount } from "../table/values.ts";
import { findVisibilityRole, significantWords } from "./headers.ts";
import { isList, isPublished, type Offer, readOffer, readOptions } from "./offer.ts";
import { COLUMNS, type Field, findProductRoles } from "./product-columns.ts";

type Cells = Record<Field, string>;

/** Any sheet may count its rows so. A longer number is a barcode, or a platform's own id. */
const ROW_NUMBER = /^\d{1,6}(?:~|$)/;

export const productSheet: TableFormat<Field> = {
  name: "a sheet of products",
  kind: "catalog",
  columns: COLUMNS,
  significantWords,
  decisive: ["price", "salePrice"],
  // What identifies a product, or limits its offer. A price or a description was hidden so that nobody would see it.
  readWhenHidden:
    wordList(`group id sku barcode color size option optionName optionValue published hidden status hiddenIf
    shownIf stock availability saleDates saleStarts saleEnds minimum currency customer`),
  locate: locateStatus,
  findRoles: findProductRoles,
  fits: (candidate) =>
    isNamed(candidate) && !hasAll(candidate.at, "customer") && (isPriced(candidate) || isDescribed(candidate)),
  lacks: (candidate) => (isPriced(candidate) ? undefined : "price"),
  amounts: ["price", "listPrice", "salePrice", "formerPrice", "discountAmount", "break", "tierPrice"],
  dates: ["saleStarts", "saleEnds"],
  ticks: ["published"],
  readKey,
  keyField: "title",
  *read(table) {
    for (const group of table.groups()) {
      const products = splitIntoProducts(group);
      for (const [index, rows] of products.entries()) {
        const id = index === 0 ? group.key : `${group.key}~${index + 1}`;
        yield* readProduct({ ...group, key: id, rows }, table);
      }
    }
  },
};

/** Such as "Web status". As the status, a word in it that we do not know hides its product. */
function locateStatus({ header }: Candidate<Field>): Positions<Field> {
  const position = header.findIndex((cell) => /status/i.test(cell) && findVisibilityRole(cell) === "shownIf");
  return position < 0 ? {} : { status: position };
}

/** A price list often has only a code and a description, which is then the name. */
function isNamed({ at, below }: Candidate<Field>): boolean {
  if (hasAll(at, "title")) return true;
  const areShort = below.every((row) => (row[at.description ?? -1] ?? "").length < MAX_NAME_LENGTH);
  return hasAll(at, "description") && hasAny(at, "sku", "id") && !hasAny(at, "group", "url", "image") && areShort;
}

function isPriced({ at, roles }: Candidate<Field>): boolean {
  return hasAny(at, "price", "listPrice", "salePrice") || roles.includes("break") || roles.includes("tierPrice");
}

function isDescribed({ at, chosen }: Candidate<Field>): boolean {
  return chosen.includes("price") || (hasAll(at, "title", "description") && hasAny(at, "sku", "image", "brand"));
}

function readKey(cells: Cells, previousKey: string): string | null {
  const code = cells.group || cells.id || cells.sku;
  const name = cells.title || cells.description;
  const hasOptions = Boolean(cells.color || cells.size || cells.option);
  if (!code && !name && !hasOptions && !cells.price) return null;
  // A merged cell leaves the name on its first row alone.
  if (!name && !cells.group && hasOptions) return previousKey;
  return code || slugify(name);
}

/** Rows under one key are one product's, unless they have other names or nothing to tell them apart as variants. */
function splitIntoProducts({ rows }: Group<Field>): Row<Field>[][] {
  let name = "";
  return groupBy(rows, (row) => {
    const { group, id, sku, title, minimum } = row.cells;
    const isVariant = Boolean(id || sku || minimum) || readOptions(row).length > 0;
    if (title && !group) name = isVariant ? title : row.where;
    return name;
  });
}

/** Node 20 has no Map.groupBy. */
function groupBy<Item>(items: Item[], toKey: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = toKey(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return [...groups.values()];
}

function* readProduct({ key: id, rows, isPartial }: Group<Field>, table: Table<Field>): Generator<Entry> {
  const main = rows.find(({ cells }) => cells.title) ?? rows[0];
  if (!main) return;
  if (isHeading(rows, table)) {
    return yield warning(`${main.where} has only one cell filled, so it was taken for a heading.`);
  }
  const shownRows: Row<Field>[] = [];
  for (const row of rows) if (yield* isOnShow(row, () => isShown(row, main, table))) shownRows.push(row);
  const isRowNumber = ROW_NUMBER.test(id);
  const title = main.cells.title || main.cells.description;
  if (shownRows.length === 0) return yield { type: "unpublished", id, title, isRowNumber };
  const offers = yield* readRows(shownRows, id, (cells, row) => {
    const hasName = main.cells.title || (table.headers.title === undefined && cells.description);
    if (!hasName) throw new BadRow("it has no product name");
    return readOffer(row, table);
  });
  if (offers.length === 0) return;
  const product = toProduct(id, main, offers, table);
  yield { type: "product", product, isPartial: isPartial || offers.length < shownRows.length, isRowNumber };
}

/** Rows that only add a variant leave the product's own status blank, and take it from `main`. */
function isShown(row: Row<Field>, main: Row<Field>, table: Table<Field>): boolean {
  if (table.isTickList("published") && !row.cells.published && !main.cells.published) return false;
  const hasStatus = ({ cells }: Row<Field>): boolean => Boolean(cells.status || cells.published);
  const standsAlone = row.cells.title !== "" && (hasStatus(row) || !hasStatus(main));
  return isPublished(row, table) && (standsAlone || isPublished(main, table));
}

/** A line such as "DRINKWARE" or "Prices as of May", with nothing beside it. */
function isHeading(rows: Row<Field>[], { headers }: Table<Field>): boolean {
  const filled = rows.flatMap(({ cells, others }) => [...Object.values(cells), ...others.map(({ cell }) => cell)]);
  const [only = "", ...others] = filled.filter(Boolean);
  const hasCodes = headers.sku !== undefined || headers.id !== undefined;
  return others.length === 0 && (hasCodes || /^[\p{Lu}\s&]+$|:$/u.test(only));
}

/** A description that is any longer cannot stand in for a name. */
const MAX_NAME_LENGTH = 120;

function toProduct(id: string, main: Row<Field>, offers: Offer[], table: Table<Field>): Product {
  const { cells } = main;
  const currency = offers.find((offer) => offer.currency)?.currency ?? null;
  const inCurrency = offers.filter((offer) => (offer.currency ?? currency) === currency);
  const alike = groupBy(inCurrency, ({ variant }) => JSON.stringify([variant.sku, variant.options]));
  const variants = alike.flatMap(toVariants);
  // Under "Item" or "Product" some sheets have the code, and the name under "Description".
  const isCode =
    /^[A-Z\d./_-]*\d[A-Z\d./_-]*$/.test(cells.title) && !cells.sku && cells.description.length < MAX_NAME_LENGTH;
  const title = (isCode && cells.description) || findSharedTitle(offers) || cells.title || cells.description;
  const descriptions = [cells.summary, cells.description].filter((text) => text !== title);
  const stated = offers.flatMap(({ minimum }) => minimum ?? []);
  const implied = variants.map(({ priceE4, breaks }) => (priceE4 ? 1 : (breaks[0]?.quantity ?? 1)));
  return createProduct({
    id,
    title: decodeEntities(title),
    lines: [...new Set([...descriptions.flatMap(descriptionLines), ...listDetails(main)])],
    brand: decodeEntities(cells.brand) || null,
    category: /^\d+$/.test(cells.category) ? null : lastCategory(decodeEntities(cells.category)),
    tags: splitList(cells.tags.replaceAll("_", " "), /[,;|]/),
    url: parseLink(cells.url),
    currency,
    variants: isCode ? variants.map((variant) => ({ ...variant, sku: cells.title })) : variants,
    minimumQuantity: Math.max(stated.length > 0 ? Math.min(...stated) : 1, Math.min(...implied)),
    charges: readCharges(cells.setup, currency),
    leadTime: readLeadTime(cells.leadTime, table.headers.leadTime),
  });
}

/** A feed names each variant in full, as "Harbor Tee - Navy / S". */
function findSharedTitle(offers: Offer[]): string {
  const [first = [], ...rest] = offers.map(({ row }) => row.cells.title.split(" ")).filter(([word]) => word);
  const differsAt = first.findIndex((word, index) => rest.some((words) => words[index] !== word));
  const shared = first.slice(0, Math.max(0, differsAt));
  while (/^(?:[,:|/(–—-]*|size:?)$/i.test(shared.at(-1) ?? "end")) shared.pop();
  return shared.join(" ").replace(/[,:]$/, "");
}

/** Offers of one SKU and one set of options are a single variant's breaks, if each has its own quantity and price. */
function toVariants(offers: Offer[]): Variant[] {
  const breaks = offers.map(({ minimum, row, variant }) => ({
    quantity: minimum ?? Number(row.cells.stock),
    priceE4: variant.priceE4 ?? 0,
  }));
  const areAllDifferent = (field: keyof PriceBreak): boolean =>
    new Set(breaks.map((step) => step[field]).filter(Boolean)).size === offers.length;
  const [first, second] = offers;
  if (!first || !second || !areAllDifferent("quantity") || !areAllDifferent("priceE4")) {
    return offers.map(({ variant }) => variant);
  }
  breaks.sort((a, b) => a.quantity - b.quantity);
  const stock = first.minimum === null ? "unknown" : first.variant.stock;
  return [{ ...first.variant, priceE4: null, sale: undefined, stock, breaks }];
}

function listDetails(row: Row<Field>): string[] {
  const details = row.others.filter(({ role, cell }) => role === "detail" && /[\p{L}1-9]/u.test(cell));
  return [
    ...details.map(({ header, cell }) => `${header}: ${cell}`),
    ...readOptions(row).flatMap(({ name, value }) => (isList(value) ? `${name}: ${value}` : [])),
  ].map((line) => line.replace(/\s+/g, " "));
}

function readCharges(setup: string, currency: string | null): Charge[] {
  if (!/[1-9]/.test(setup)) return [];
  const amount = setup.replace(/\s*(?:per|\/)\s*(?:colou?r|order)$/i, "");
  return [{ name: "Setup", priceE4: parseAmount(amount, currency), per: /colou?r/i.test(setup) ? "color" : "order" }];
}

/** A bare number says nothing without its unit. */
function readLeadTime(cell: string, header = ""): string | null {
  if (/\p{L}/u.test(cell)) return cell;
  const unit = /(?:business |working )?(?:days|weeks)/i.exec(header)?.[0];
  return cell && unit ? `${cell} ${unit.toLowerCase()}` : null;
}
