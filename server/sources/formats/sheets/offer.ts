// What one row of a sheet of products offers: whether it is for sale, at what price or discount, in which options.

import type { Option, Stock, Variant } from "../../../../tools/catalog/records.ts";
import { ADVICE } from "../../advice.ts";
import { createVariant } from "../../entries.ts";
import { createLookup, parseCurrency, parseLink, splitList, stockNamed } from "../../words.ts";
import { HUNDRED_PERCENT_E4, type Prices, percentOff, readSalePrices } from "../prices.ts";
import type { Row, Table } from "../table/format.ts";
import { badCell, cellsWithRole, PriceCells, zipOptions } from "../table/rows.ts";
import { parseAmount, readCount, readStock, yesOrNo } from "../table/values.ts";
import { readBreaks } from "./breaks.ts";
import { findCurrency } from "./headers.ts";
import type { Field } from "./product-columns.ts";

export interface Offer {
  row: Row<Field>;
  variant: Variant;
  currency: string | null;
  minimum: number | null;
}

/** A maker's price, which is not what this store asks. */
const RECOMMENDED = /rrp|srp|mrp|uvp|recommend|suggest|conseill|advies/i;

const stateNamed = createLookup({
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
  const isOn = (field: "published" | "status"): boolean => {
    const cell = cells[field];
    const state = stateNamed(cell) ?? (cell.startsWith("-") ? "hidden" : yesOrNo(cell));
    if (state) return state === "shown" || state === "yes";
    if (cell === "" || stockNamed(cell)) return true;
    throw badCell(headers[field] ?? field, cell, `is neither active nor draft; ${ADVICE[`unknown_${field}`]}`);
  };
  return isOn("published") && isOn("status");
}

export function readOffer(row: Row<Field>, table: Table<Field>): Offer {
  const { cells } = row;
  const priceField = table.headers.price === undefined ? "listPrice" : "price";
  const firstBreak = row.others.find(({ role }) => role === "break" || role === "tierPrice");
  const written = [cells[priceField], cells.salePrice, table.headers[priceField], firstBreak?.cell, firstBreak?.header];
  const currency = parseCurrency(cells.currency) ?? findCurrency([cells.currency, ...written].join(" "));
  const priceCells = new PriceCells(table, currency);
  const variant = createVariant({
    sku: cells.sku || (cells.group && cells.id),
    barcode: cells.barcode,
    options: readOptions(row).filter(({ value }) => !isList(value)),
    ...readPrices(row, priceField, priceCells, table),
    breaks: readBreaks(row, (cell, column) => readPrice(cell, column, priceCells)),
    stock: readOfferStock(cells),
    image: parseLink(splitList(cells.image, /[,;|\s]+(?=https?:)| ! /)[0] ?? ""),
  });
  const hasListPrice = priceField === "price" && /[1-9]/.test(cells.listPrice);
  priceCells.settle(row, variant.priceE4 !== null || variant.breaks.length > 0 || hasListPrice);
  const minimum = /\d/.test(cells.minimum) ? cells.minimum.replace(/\s*[\p{L}.+]+$/u, "") : "";
  return { row, variant, currency, minimum: readCount(minimum, "minimum quantity") };
}

/** "P.O.A.", "Call us" and "-" are ways to give no price, and "#REF!" is a formula that failed. */
function readPrice(cell: string, column: string, priceCells: PriceCells): number | null {
  return /\p{Nd}|^#/u.test(cell) ? priceCells.read(cell, column) : null;
}

function readPrices(row: Row<Field>, priceField: Field, priceCells: PriceCells, table: Table<Field>): Prices {
  const { cells } = row;
  const { currency } = priceCells;
  let regularE4 = readPrice(cells[priceField], "price", priceCells);
  if (priceCells.passedOver.length > 0 && priceField === "price" && !RECOMMENDED.test(table.headers.listPrice ?? "")) {
    regularE4 = readPrice(cells.listPrice, "regular price", priceCells);
  }
  const formerE4 = readPrice(cells.formerPrice, "former price", priceCells);
  // Beside a higher price, a discount says how the two differ, and has been taken off already.
  const isReduced = formerE4 !== null || (priceField === "price" && !["", cells.price].includes(cells.listPrice));
  const saleE4 =
    readPrice(cells.salePrice, "sale price", priceCells) ??
    (regularE4 && !isReduced ? readDiscountedPrice(row, regularE4, currency, table) : null);
  // Google writes a sale's two ends as "2026-11-27T00:00Z/2026-11-30T23:59Z".
  const [starts = cells.saleStarts, ends = cells.saleEnds] = splitList(cells.saleDates, /\/(?=\s*\d{4}-)/);
  return readSalePrices({ regularE4, saleE4, formerE4, starts, ends }, table);
}

export function readOptions(row: Row<Field>): Option[] {
  const { color, size, option } = row.cells;
  const names = ["Color", "Size", "Option", ...cellsWithRole(row, "optionName")];
  const options = zipOptions(names, [color, size, option, ...cellsWithRole(row, "optionValue")]);
  return options.filter(({ value }) => !/^(?:-+|n\/a|default title)$/i.test(value));
}

/** "S, M, L" is what the product comes in, and says nothing of each one's price or stock. "1,5 l" is one size. */
export function isList(value: string): boolean {
  return /[;|]|,(?!\d)|(?<!\d),|,.*,/.test(value);
}

function readOfferStock({ availability, stock, status }: Record<Field, string>): Stock {
  const states = [readStock(availability), readStock(stock), stockNamed(status)];
  return states.find((state) => state && state !== "unknown") ?? "unknown";
}

const SAYS_PERCENT = /[%％]|percent|pct|prozent|pourcent|porcent/i;
const SAYS_AMOUNT = /\p{Sc}|amount|montant|betrag|importe/iu;
/** In a supplier's list, the discount is the store's own, and leads to what the store pays. */
const TRADE_PRICE = /^\W*(?:net|netto|trade|dealer|distributor|reseller|your)\W*(?:$|pri[cx]|preis|cost)/i;
const ONE_PERCENT_E4 = HUNDRED_PERCENT_E4 / 100;

/** Null when the row has no discount, or one that could mean two things. */
function readDiscountedPrice(
  { cells, where }: Row<Field>,
  regularE4: number,
  currency: string | null,
  table: Table<Field>,
): number | null {
  const field = /[1-9]/.test(cells.discount) ? "discount" : "discountAmount";
  const cell = cells[field];
  if (!/[1-9]/.test(cell)) return null;
  const header = table.headers[field] ?? "";
  if (table.header.some((one) => TRADE_PRICE.test(one))) return null;
  const sizeE4 = parseAmount(cell.replace(/^[-−–]|[%％]|\s*off$/gi, ""), currency);
  const unit = sizeE4 === null ? undefined : findUnit(cell, header, sizeE4);
  const saleE4 = unit === "percent" ? percentOff(regularE4, sizeE4 ?? 0, currency) : regularE4 - (sizeE4 ?? 0);
  if (unit && saleE4 > 0) return saleE4;
  const advice = "Write it as 20%, or with its currency.";
  table.warn(`${where}: the ${header} ${JSON.stringify(cell.slice(0, 60))} was not applied. ${advice}`);
  return null;
}

function findUnit(cell: string, header: string, sizeE4: number): "percent" | "amount" | undefined {
  if (SAYS_PERCENT.test(cell)) return "percent";
  if (SAYS_AMOUNT.test(cell) || SAYS_AMOUNT.test(header) || findCurrency(`${header} ${cell}`)) return "amount";
  // A spreadsheet writes 20% as 0.2 once the cell has lost its format.
  return SAYS_PERCENT.test(header) && sizeE4 >= ONE_PERCENT_E4 ? "percent" : undefined;
}
