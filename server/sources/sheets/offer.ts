// What one row of a sheet of products offers: whether it is for sale, at what price, in which options.

import type { Option, Stock, Variant } from "../../../tools/catalog/records.ts";
import { variantWith } from "../blanks.ts";
import { type Prices, readSalePrices } from "../prices.ts";
import type { Row, Table } from "../table/format.ts";
import { PriceCells } from "../table/price-cells.ts";
import { badCell, cellsWithRole, pairsOf } from "../table/rows.ts";
import { readCount, readStock, yesOrNo } from "../table/values.ts";
import { addressOf, currencyOf, listOf, lookupOf, stockNamed } from "../words.ts";
import { breaksOf } from "./breaks.ts";
import { readDiscountedPrice } from "./discount.ts";
import { currencyIn } from "./headers.ts";
import type { Field } from "./product-columns.ts";

export interface Offer {
  row: Row<Field>;
  variant: Variant;
  currency: string | null;
  minimum: number | null;
}

interface Pricing {
  priceField: "price" | "listPrice";
  priceCells: PriceCells;
  currency: string | null;
}

/** A maker's price, which is not what this store asks. */
const RECOMMENDED = /rrp|srp|mrp|uvp|recommend|suggest|conseill|advies/i;

const stateNamed = lookupOf({
  shown: `active, published, publish, live, visible, enabled, online, public, listed, current, new, on sale, sale,
    for sale, clearance, featured, bestseller, x, ok, on, show, catalog search, catalog, search, both, actif, publié, en ligne, aktiv,
    veröffentlicht, activo, publicado, ativo, attivo, actief, активен, 公開`,
  hidden: `draft, inactive, hidden, hide, archived, unpublished, unlisted, private, disabled, discontinued, deleted,
    expired, staging, retired, recalled, recall, withdrawn, removed, suspended, blocked, delisted, do not sell, end of life,
    pending, offline, off, not for sale, not visible individually, brouillon, inactif, archivé,
    masqué, Entwurf, inaktiv, archiviert, versteckt, borrador, inactivo, oculto, rascunho, inativo, bozza, concept,
    черновик, скрыт, 非公開`,
});

/** A word that we do not know could mean "draft", so its row is not shown. */
export function isPublished(row: Row<Field>, { headers }: Table<Field>): boolean {
  const { cells } = row;
  // Magento writes 2, and Square "unavailable", for a product that is switched off.
  const saysNo = (cell: string): boolean =>
    /^(?:2|unavailable)$/i.test(cell) || stateNamed(cell) === "hidden" || yesOrNo(cell) === "no";
  const hiders = [cells.hidden, ...cellsWithRole(row, "hiddenIf")];
  if (hiders.some((cell) => /[^\s-]/.test(cell) && yesOrNo(cell) !== "no")) return false;
  if (cellsWithRole(row, "shownIf").some(saysNo)) return false;
  const stateOf = (field: "published" | "status"): boolean => {
    const cell = cells[field];
    const state = stateNamed(cell) ?? (cell.startsWith("-") ? "hidden" : yesOrNo(cell));
    if (state) return state === "shown" || state === "yes";
    if (cell === "" || stockNamed(cell)) return true;
    throw badCell(headers[field] ?? field, cell, "is neither active nor draft", `unknown_${field}`);
  };
  return stateOf("published") && stateOf("status");
}

export function readOffer(row: Row<Field>, table: Table<Field>): Offer {
  const { cells } = row;
  const priceField = table.headers.price === undefined ? "listPrice" : "price";
  const firstBreak = row.others.find(({ role }) => role === "break" || role === "tierPrice");
  const written = [cells[priceField], cells.salePrice, table.headers[priceField], firstBreak?.cell, firstBreak?.header];
  const currency = currencyOf(cells.currency) ?? currencyIn([cells.currency, ...written].join(" "));
  const priceCells = new PriceCells(table, currency);
  const variant = variantWith({
    sku: cells.sku || (cells.group && cells.id),
    barcode: cells.barcode,
    options: optionsOf(row).filter(({ value }) => !isList(value)),
    ...readPrices(row, { priceField, priceCells, currency }, table),
    breaks: breaksOf(row, (cell, column) => readPrice(cell, column, priceCells)),
    stock: stockOf(cells),
    image: addressOf(listOf(cells.image, /[,;|\s]+(?=https?:)| ! /)[0] ?? ""),
  });
  const hasListPrice = priceField === "price" && /[1-9]/.test(cells.listPrice);
  priceCells.settle(row, variant.priceE4 !== null || variant.breaks.length > 0 || hasListPrice);
  const minimum = /\d/.test(cells.minimum)
    ? readCount(cells.minimum.replace(/\s*[\p{L}.+]+$/u, ""), "minimum quantity")
    : null;
  return { row, variant, currency, minimum };
}

/** "P.O.A.", "Call us" and "-" are ways to give no price, and "#REF!" is a formula that failed. */
function readPrice(cell: string, column: string, priceCells: PriceCells): number | null {
  return /\p{Nd}|^#/u.test(cell) ? priceCells.read(cell, column) : null;
}

function readPrices(row: Row<Field>, { priceField, priceCells, currency }: Pricing, table: Table<Field>): Prices {
  const { cells } = row;
  let regularE4 = readPrice(cells[priceField], "price", priceCells);
  if (priceCells.hasPassedOver && priceField === "price" && !RECOMMENDED.test(table.headers.listPrice ?? "")) {
    regularE4 = readPrice(cells.listPrice, "regular price", priceCells);
  }
  const formerE4 = readPrice(cells.formerPrice, "former price", priceCells);
  // Beside a higher price, a discount says how the two differ, and has been taken off already.
  const isReduced = formerE4 !== null || (priceField === "price" && !["", cells.price].includes(cells.listPrice));
  const saleE4 =
    readPrice(cells.salePrice, "sale price", priceCells) ??
    (regularE4 && !isReduced ? readDiscountedPrice(row, { regularE4, currency }, table) : null);
  // Google writes a sale's two ends as "2026-11-27T00:00Z/2026-11-30T23:59Z".
  const [starts = cells.saleStarts, ends = cells.saleEnds] = listOf(cells.saleDates, /\/(?=\s*\d{4}-)/);
  return readSalePrices({ regularE4, saleE4, formerE4, starts, ends }, table);
}

export function optionsOf(row: Row<Field>): Option[] {
  const { color, size, option } = row.cells;
  const names = ["Color", "Size", "Option", ...cellsWithRole(row, "optionName")];
  const options = pairsOf(names, [color, size, option, ...cellsWithRole(row, "optionValue")]);
  return options.filter(({ value }) => !/^(?:-+|n\/a|default title)$/i.test(value));
}

/** "S, M, L" is what the product comes in, and says nothing of each one's price or stock. "1,5 l" is one size. */
export function isList(value: string): boolean {
  return /[;|]|,(?!\d)|(?<!\d),|,.*,/.test(value);
}

function stockOf({ availability, stock, status }: Record<Field, string>): Stock {
  const states = [readStock(availability), readStock(stock), stockNamed(status)];
  return states.find((state) => state && state !== "unknown") ?? "unknown";
}
