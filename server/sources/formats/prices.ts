// A variant's prices, from a regular price and a sale or a discount.

import { salePrices } from "../../../tools/catalog/pricing.ts";
import type { Sale, Variant } from "../../../tools/catalog/records.ts";
import { lineTotalE4 } from "../../../tools/money.ts";
import type { Table } from "./table/format.ts";

export type Prices = Pick<Variant, "priceE4" | "formerPriceE4" | "sale">;
type SaleWindow = Pick<Sale, "startsAt" | "endsAt">;

export const HUNDRED_PERCENT_E4 = 100 * 10_000;

/** A sale price counts only where it is the lower one. */
export function applySale(regularE4: number | null, saleE4: number | null): Prices {
  return isReduction(regularE4, saleE4)
    ? { priceE4: saleE4, formerPriceE4: regularE4 }
    : { priceE4: regularE4, formerPriceE4: null };
}

/** Undefined for a sale that has no dates, which is then simply the price. */
export function datedSale(regular: Sale["regular"], saleE4: number | null, window: SaleWindow): Sale | undefined {
  if (!saleE4 || !isReduction(regular.priceE4, saleE4) || !(window.startsAt || window.endsAt)) return undefined;
  // Most platforms write zero where no price was entered.
  return { ...window, priceE4: saleE4, regular: { ...regular, priceE4: regular.priceE4 || null } };
}

interface SaleRow {
  regularE4: number | null;
  saleE4: number | null;
  /** What the product cost before, whether or not the sale is on. */
  formerE4?: number | null;
  starts: string;
  ends: string;
}

/** A sale price stays in an export outside its dates. */
export function readSalePrices(row: SaleRow, table: Pick<Table<string>, "date" | "now">): Prices {
  const { regularE4, saleE4, formerE4 = null, starts, ends } = row;
  const regular = { priceE4: regularE4, formerPriceE4: formerE4 };
  if (!isReduction(regularE4, saleE4)) return regular;
  const window = { startsAt: table.date(starts, "sale's first day"), endsAt: table.date(ends, "sale's last day") };
  const sale = datedSale(regular, saleE4, window);
  return sale ? { ...salePrices(sale, table.now), sale } : { priceE4: saleE4, formerPriceE4: regularE4 ?? formerE4 };
}

function isReduction(regularE4: number | null, saleE4: number | null): boolean {
  return saleE4 !== null && saleE4 > 0 && (!regularE4 || saleE4 < regularE4);
}

/** Rounded as a storefront rounds it. */
export function percentOff(regularE4: number, percentE4: number, currency: string | null = null): number {
  return toCoin(Math.max(0, Math.round(regularE4 * (1 - percentE4 / HUNDRED_PERCENT_E4))), currency);
}

/** To the currency's smallest coin, or to hundredths when the currency is not known. */
export function toCoin(amountE4: number, currency: string | null = null): number {
  return Number(lineTotalE4(amountE4, 1, currency ?? "USD"));
}

/** For a platform that keeps six decimals and shows two. */
export function readShownPrice(cell: string, column: string, table: Pick<Table<string>, "amount">): number | null {
  const amountE4 = table.amount(cell, column);
  return amountE4 && toCoin(amountE4);
}
