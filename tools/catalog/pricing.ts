// Prices at a quantity, worked out in whole numbers. The model never does this sum.

import { lineTotalE4, type Money, toMoney } from "../money.ts";
import type { Estimate } from "../parts.ts";
import { isImprintCharge, offersImprint } from "./imprint.ts";
import { choose, mergeOptions } from "./options.ts";
import type { Listing } from "./queries.ts";
import type { Product, Sale, Variant } from "./records.ts";
import { type Selection, totalQuantity } from "./selection.ts";

export function unitPriceE4(variant: Variant, quantity: number): number | null {
  return variant.breaks.findLast((step) => step.quantity <= quantity)?.priceE4 ?? variant.priceE4;
}

/** Of the variants that have a price at this quantity, the one that costs least. */
export function cheapest(variants: Variant[], quantity: number): { variant: Variant; priceE4: number } | null {
  let best: { variant: Variant; priceE4: number } | null = null;
  for (const variant of variants) {
    const priceE4 = unitPriceE4(variant, quantity);
    if (priceE4 !== null && (!best || priceE4 < best.priceE4)) best = { variant, priceE4 };
  }
  return best;
}

export function isOnSale({ priceE4, breaks, formerPriceE4 }: Variant): boolean {
  const nowE4 = priceE4 ?? breaks[0]?.priceE4;
  return nowE4 !== undefined && formerPriceE4 !== null && formerPriceE4 > nowE4;
}

export function isSoldInBulk(product: Product): boolean {
  return product.minimumQuantity > 1 || product.charges.length > 0 || product.variants.some(hasBreaks);
}

function hasBreaks(variant: Variant): boolean {
  return variant.breaks.length > 0;
}

/** Whether the shopper has asked for an imprint, or for none, in a way that the listing does not offer. */
export function lacksImprint(product: Product, { options = [], imprintColors }: Selection): boolean {
  if (imprintColors === undefined) return false;
  const { variants } = choose(product, options);
  return variants.length > 0 && !offersImprint(product, variants, imprintColors);
}

interface PricedItem {
  label: string;
  quantity: number;
  unitE4: number;
}

/** Undefined without a quantity, and for an option or an imprint that the listing does not offer or price. */
export function buildEstimate(product: Listing, selection: Selection): Estimate | undefined {
  const askedQuantity = totalQuantity(selection);
  if (!askedQuantity || lacksImprint(product, selection)) return undefined;
  const { currency } = product;
  const quantity = Math.max(askedQuantity, product.minimumQuantity);
  const items = priceItems(product, selection, quantity);
  if (!items) return undefined;

  const colors = selection.imprintColors ?? 1;
  const counts = { order: 1, color: colors, piece: quantity };
  const charges = product.charges.filter((charge) => colors > 0 || !isImprintCharge(charge));
  const priced = charges.flatMap(({ name, per, priceE4 }) =>
    priceE4 === null ? [] : { name, per, count: counts[per], priceE4 },
  );
  const subtotalE4 = sum(items.map((item) => lineTotalE4(item.unitE4, item.quantity, currency)));
  const chargesE4 = sum(priced.map(({ priceE4, count }) => lineTotalE4(priceE4, count, currency)));
  const describeLine = (unitE4: number, count: number): { unitPrice: Money; total: Money } => ({
    unitPrice: toMoney(unitE4, currency),
    total: toMoney(lineTotalE4(unitE4, count, currency), currency),
  });
  return {
    quantity,
    askedQuantity,
    unitPrice: toMoney(Math.min(...items.map(({ unitE4 }) => unitE4)), currency),
    subtotal: toMoney(subtotalE4, currency),
    items:
      items.length > 1
        ? items.map(({ unitE4, ...item }) => ({ ...item, ...describeLine(unitE4, item.quantity) }))
        : undefined,
    charges: priced.map(({ priceE4, ...charge }) => ({ ...charge, ...describeLine(priceE4, charge.count) })),
    unknownCharges: charges.filter(({ priceE4 }) => priceE4 === null).map(({ name }) => name),
    total: toMoney(subtotalE4 + chargesE4, currency),
  };
}

/** Each variant is priced at the whole order's quantity. The first makes up any shortfall from the minimum. */
function priceItems(product: Product, { options = [], split }: Selection, quantity: number): PricedItem[] | undefined {
  const parts = split?.length ? split : [{ options: [], quantity }];
  const shortfall = quantity - (totalQuantity({ split: parts }) ?? 0);
  const items: PricedItem[] = [];
  for (const [index, part] of parts.entries()) {
    const { variants, label } = choose(product, mergeOptions(product, part.options, options));
    const unitE4 = cheapest(variants, quantity)?.priceE4;
    if (unitE4 === undefined) return undefined;
    items.push({ label, unitE4, quantity: part.quantity + (index === 0 ? shortfall : 0) });
  }
  return items;
}

function sum(amountsE4: bigint[]): bigint {
  return amountsE4.reduce((total, amountE4) => total + amountE4, 0n);
}

/** The product with the prices that hold at `now`. A sale starts and ends with no new import. */
export function atTime<Priced extends Pick<Product, "variants">>(product: Priced, now: number): Priced {
  if (!product.variants.some(({ sale }) => sale)) return product;
  const variants = product.variants.map(
    (variant): Variant => (variant.sale ? { ...variant, ...salePrices(variant.sale, now) } : variant),
  );
  return { ...product, variants };
}

export function salePrices(sale: Sale, now: number): Sale["regular"] {
  return isOn(sale, now) ? { priceE4: sale.priceE4, formerPriceE4: sale.regular.priceE4 } : sale.regular;
}

function isOn({ startsAt, endsAt }: Sale, now: number): boolean {
  const time = new Date(now).toISOString();
  // Cut to the length of a date, any time of that day compares as equal to it.
  return (!startsAt || startsAt <= time) && (!endsAt || time.slice(0, endsAt.length) <= endsAt);
}
