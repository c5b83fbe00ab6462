// Any sheet of products: one that a person made, Etsy's listings, or a Google Merchant feed.

import type { Charge, Product, Variant } from "../../../tools/catalog/records.ts";
import { productWith } from "../blanks.ts";
import type { Entry } from "../entries.ts";
import { descriptionLines, plainLines } from "../pages/description.ts";
import type { Candidate, Group, Row, Table, TableFormat } from "../table/format.ts";
import { BadRow, hasAll, hasAny, readRows } from "../table/rows.ts";
import { amountIn } from "../table/values.ts";
import { addressOf, leafOf, listOf, slugOf, withoutEntities } from "../words.ts";
import { tellingWords } from "./headers.ts";
import { isList, isPublished, type Offer, optionsOf, readOffer } from "./offer.ts";
import { COLUMNS, type Field, productRoles } from "./product-columns.ts";

type Cells = Record<Field, string>;

const MAX_NAME_LENGTH = 120;

export const productSheet: TableFormat<Field> = {
  name: "a sheet of products",
  kind: "catalog",
  columns: COLUMNS,
  tellingWords,
  decisive: ["price", "salePrice"],
  rolesOf: productRoles,
  fits: (candidate) =>
    isNamed(candidate) && !hasAll(candidate.at, "customer") && (isPriced(candidate) || isDescribed(candidate)),
  lacks: (candidate) => (isPriced(candidate) ? undefined : "price"),
  amounts: ["price", "listPrice", "salePrice", "formerPrice", "break", "tierPrice"],
  dates: ["saleStarts", "saleEnds"],
  ticks: ["published"],
  keyOf,
  keyField: "title",
  *read(table) {
    for (const group of table.groups()) {
      const products = productsIn(group);
      for (const [index, rows] of products.entries()) {
        const id = index === 0 ? group.key : `${group.key}~${index + 1}`;
        yield* readProduct({ ...group, key: id, rows }, table);
      }
    }
  },
};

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

function keyOf(cells: Cells, previousKey: string): string | null {
  const code = cells.group || cells.id || cells.sku;
  const name = cells.title || cells.description;
  const hasOptions = Boolean(cells.color || cells.size || cells.option);
  if (!code && !name && !hasOptions && !cells.price) return null;
  // A merged cell leaves the name on its first row alone.
  if (!name && !cells.group && hasOptions) return previousKey;
  return code || slugOf(name);
}

/** Rows under one key are one product's, unless they have other names or nothing to tell them apart as variants. */
function productsIn({ rows }: Group<Field>): Row<Field>[][] {
  const products = new Map<string, Row<Field>[]>();
  let name = "";
  for (const row of rows) {
    const { group, id, sku, title, minimum } = row.cells;
    const isVariant = Boolean(id || sku || minimum) || optionsOf(row).length > 0;
    if (title && !group) name = isVariant ? title : row.where;
    products.set(name, [...(products.get(name) ?? []), row]);
  }
  return [...products.values()];
}

function* readProduct({ key: id, rows, isPartial }: Group<Field>, table: Table<Field>): Generator<Entry> {
  const main = rows.find(({ cells }) => cells.title) ?? rows[0];
  if (!main) return;
  if (isHeading(rows, table)) {
    return yield { type: "warning", text: `${main.where} has only one cell filled, so it was taken for a heading.` };
  }
  const read = yield* readRows(rows, id, (cells, row) => {
    if (!main.cells.title && (table.headers.title !== undefined || !cells.description))
      throw new BadRow("it has no product name");
    if (table.isTickList("published") && !cells.published && !main.cells.published) return null;
    // Rows that only add a variant leave the product's own status blank.
    const hasOwnStatus = Boolean(cells.status || cells.published) || !(main.cells.status || main.cells.published);
    return isPublished(row, table) && ((cells.title && hasOwnStatus) || isPublished(main, table))
      ? readOffer(row, table)
      : null;
  });
  const offers = read.filter((offer) => offer !== null);
  if (offers.length > 0) {
    yield {
      type: "product",
      product: toProduct(id, main, offers, table),
      isPartial: isPartial || read.length < rows.length,
    };
  } else if (read.length === rows.length) {
    yield { type: "unpublished", id };
  }
}

/** A line such as "DRINKWARE" or "Prices as of May", with nothing beside it. */
function isHeading(rows: Row<Field>[], { headers }: Table<Field>): boolean {
  const filled = rows.flatMap(({ cells, others }) => [...Object.values(cells), ...others.map(({ cell }) => cell)]);
  const [only = "", ...others] = filled.filter(Boolean);
  const hasCodes = headers.sku !== undefined || headers.id !== undefined;
  return others.length === 0 && (hasCodes || /^[\p{Lu}\s&]+$|:$/u.test(only));
}

function toProduct(id: string, main: Row<Field>, offers: Offer[], table: Table<Field>): Product {
  const { cells } = main;
  const currency = offers.find((offer) => offer.currency)?.currency ?? null;
  const variants = variantsOf(offers.filter((offer) => (offer.currency ?? currency) === currency));
  // Under "Item" or "Product" some sheets have the code, and the name under "Description".
  const isCode =
    /^[A-Z\d./_-]*\d[A-Z\d./_-]*$/.test(cells.title) && !cells.sku && cells.description.length < MAX_NAME_LENGTH;
  const title = (isCode && cells.description) || sharedTitle(offers) || cells.title || cells.description;
  const descriptions = [cells.summary, cells.description].filter((text) => text !== title);
  const stated = offers.flatMap(({ minimum }) => minimum ?? []);
  const implied = variants.map(({ priceE4, breaks }) => (priceE4 ? 1 : (breaks[0]?.quantity ?? 1)));
  return productWith({
    id,
    title: withoutEntities(title),
    lines: [...new Set([...descriptions.flatMap(linesOf), ...detailLines(main)])],
    brand: withoutEntities(cells.brand) || null,
    category: /^\d+$/.test(cells.category) ? null : leafOf(withoutEntities(cells.category)),
    tags: listOf(cells.tags.replaceAll("_", " "), /[,;|]/),
    url: addressOf(cells.url),
    currency,
    variants: isCode ? variants.map((variant) => ({ ...variant, sku: cells.title })) : variants,
    minimumQuantity: Math.max(stated.length > 0 ? Math.min(...stated) : 1, Math.min(...implied)),
    charges: chargesOf(cells, currency),
    leadTime: leadTimeOf(cells.leadTime, table.headers.leadTime),
  });
}

/** A feed names each variant in full, as "Harbor Tee - Navy / S". */
function sharedTitle(offers: Offer[]): string {
  const [first = [], ...rest] = offers.map(({ row }) => row.cells.title.split(" ")).filter(([word]) => word);
  const differsAt = first.findIndex((word, index) => rest.some((words) => words[index] !== word));
  const shared = first.slice(0, Math.max(0, differsAt));
  while (/^(?:[,:|/(–—-]*|size:?)$/i.test(shared.at(-1) ?? "end")) shared.pop();
  return shared.join(" ").replace(/[,:]$/, "");
}

/** Rows that differ only in their least quantity are the breaks of one variant. */
function variantsOf(offers: Offer[]): Variant[] {
  const kinds = new Map<string, Offer[]>();
  for (const offer of offers) {
    const kind = JSON.stringify([offer.variant.sku, offer.variant.options]);
    kinds.set(kind, [...(kinds.get(kind) ?? []), offer]);
  }
  return [...kinds.values()].flatMap((same) => {
    const steps = same.map(({ minimum, row, variant }) => ({
      quantity: minimum ?? Number(row.cells.stock),
      priceE4: variant.priceE4 ?? 0,
    }));
    const areAllDifferent = (values: number[]): boolean =>
      values.every(Boolean) && new Set(values).size === same.length;
    const areBreaks =
      areAllDifferent(steps.map((step) => step.quantity)) && areAllDifferent(steps.map((step) => step.priceE4));
    const [first] = same;
    if (!first || same.length === 1 || !areBreaks) return same.map(({ variant }) => variant);
    const stock = first.minimum === null ? "unknown" : first.variant.stock;
    return { ...first.variant, priceE4: null, stock, breaks: steps.sort((a, b) => a.quantity - b.quantity) };
  });
}

/** Text with an "&" in it is not HTML, and keeps its line breaks. */
function linesOf(text: string): string[] {
  return /<\/?[a-z][^<>]*>/i.test(text) ? descriptionLines(text) : plainLines(text).map(withoutEntities);
}

function detailLines(row: Row<Field>): string[] {
  const details = row.others.filter(({ role, cell }) => role === "detail" && /[\p{L}1-9]/u.test(cell));
  return [
    ...details.map(({ header, cell }) => `${header}: ${cell}`),
    ...optionsOf(row).flatMap(({ name, value }) => (isList(value) ? `${name}: ${value}` : [])),
  ].map((line) => line.replace(/\s+/g, " "));
}

function chargesOf({ setup }: Cells, currency: string | null): Charge[] {
  if (!/[1-9]/.test(setup)) return [];
  const amount = setup.replace(/\s*(?:per|\/)\s*(?:colou?r|order)$/i, "");
  return [{ name: "Setup", priceE4: amountIn(amount, currency), per: /colou?r/i.test(setup) ? "color" : "order" }];
}

/** A bare number says nothing without its unit. */
function leadTimeOf(cell: string, header = ""): string | null {
  if (/\p{L}/u.test(cell)) return cell;
  const unit = /(?:business |working )?(?:days|weeks)/i.exec(header)?.[0];
  return cell && unit ? `${cell} ${unit.toLowerCase()}` : null;
}
