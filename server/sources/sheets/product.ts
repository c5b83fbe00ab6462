// One product's rows of a sheet, made into our record.

import type { Charge, Product, Variant } from "../../../tools/catalog/records.ts";
import { productWith } from "../blanks.ts";
import { descriptionLines } from "../pages/description.ts";
import type { Row, Table } from "../table/format.ts";
import { amountIn } from "../table/values.ts";
import { addressOf, leafOf, listOf, withoutEntities } from "../words.ts";
import { isList, type Offer, optionsOf } from "./offer.ts";
import type { Field } from "./product-columns.ts";

/** A description that is any longer cannot stand in for a name. */
export const MAX_NAME_LENGTH = 120;

export function toProduct(id: string, main: Row<Field>, offers: Offer[], table: Table<Field>): Product {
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
    lines: [...new Set([...descriptions.flatMap(descriptionLines), ...detailLines(main)])],
    brand: withoutEntities(cells.brand) || null,
    category: /^\d+$/.test(cells.category) ? null : leafOf(withoutEntities(cells.category)),
    tags: listOf(cells.tags.replaceAll("_", " "), /[,;|]/),
    url: addressOf(cells.url),
    currency,
    variants: isCode ? variants.map((variant) => ({ ...variant, sku: cells.title })) : variants,
    minimumQuantity: Math.max(stated.length > 0 ? Math.min(...stated) : 1, Math.min(...implied)),
    charges: chargesOf(cells.setup, currency),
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
    return {
      ...first.variant,
      priceE4: null,
      sale: undefined,
      stock,
      breaks: steps.sort((a, b) => a.quantity - b.quantity),
    };
  });
}

function detailLines(row: Row<Field>): string[] {
  const details = row.others.filter(({ role, cell }) => role === "detail" && /[\p{L}1-9]/u.test(cell));
  return [
    ...details.map(({ header, cell }) => `${header}: ${cell}`),
    ...optionsOf(row).flatMap(({ name, value }) => (isList(value) ? `${name}: ${value}` : [])),
  ].map((line) => line.replace(/\s+/g, " "));
}

function chargesOf(setup: string, currency: string | null): Charge[] {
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
