// A sale starts and ends with no new import, so its price is worked out when it is asked for.

import type { Product, Sale, Variant } from "./records.ts";

/** The product with the prices that hold at `now`, in milliseconds since 1970. */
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
