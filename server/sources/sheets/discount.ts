// A discount on a row of a sheet of products, as a percentage or an amount.

import { HUNDRED_PERCENT_E4, percentOff } from "../prices.ts";
import type { Row, Table } from "../table/format.ts";
import { amountIn } from "../table/values.ts";
import { currencyIn } from "./headers.ts";
import type { Field } from "./product-columns.ts";

const SAYS_PERCENT = /[%％]|percent|pct|prozent|pourcent|porcent/i;
const SAYS_AMOUNT = /\p{Sc}|amount|montant|betrag|importe/iu;
/** In a supplier's list, the discount is the store's own, and leads to what the store pays. */
const TRADE_PRICE = /^\W*(?:net|netto|trade|dealer|distributor|reseller|your)\W*(?:$|pri[cx]|preis|cost)/i;
const ONE_PERCENT_E4 = HUNDRED_PERCENT_E4 / 100;

/** Null when the row has no discount, or one that could mean two things. */
export function readDiscountedPrice(
  { cells, where }: Row<Field>,
  { regularE4, currency }: { regularE4: number; currency: string | null },
  table: Table<Field>,
): number | null {
  const field = /[1-9]/.test(cells.discount) ? "discount" : "discountAmount";
  const cell = cells[field];
  if (!/[1-9]/.test(cell)) return null;
  const header = table.headers[field] ?? "";
  if (table.header.some((one) => TRADE_PRICE.test(one))) return null;
  const sizeE4 = amountIn(cell.replace(/^[-−–]|[%％]|\s*off$/gi, ""), currency);
  const unit = sizeE4 === null ? undefined : findUnit(cell, header, sizeE4);
  const saleE4 = unit === "percent" ? percentOff(regularE4, sizeE4 ?? 0, currency) : regularE4 - (sizeE4 ?? 0);
  if (unit && saleE4 > 0) return saleE4;
  const advice = "Write it as 20%, or with its currency.";
  table.warn(`${where}: the ${header} ${JSON.stringify(cell.slice(0, 60))} was not applied. ${advice}`);
  return null;
}

function findUnit(cell: string, header: string, sizeE4: number): "percent" | "amount" | undefined {
  if (SAYS_PERCENT.test(cell)) return "percent";
  if (SAYS_AMOUNT.test(cell) || SAYS_AMOUNT.test(header) || currencyIn(`${header} ${cell}`)) return "amount";
  // A spreadsheet writes 20% as 0.2 once the cell has lost its format.
  return SAYS_PERCENT.test(header) && sizeE4 >= ONE_PERCENT_E4 ? "percent" : undefined;
}
