// A schema.org product's offers, as variants.

import type { Option, Sale, Variant } from "../../../tools/catalog/records.ts";
import { variantWith } from "../blanks.ts";
import { datedSale, type Prices, pricesOf } from "../prices.ts";
import { dateIn } from "../table/dates.ts";
import { amountIn } from "../table/values.ts";
import { currencyOf, stockNamed, withoutEntities } from "../words.ts";
import { type LinkedNode, nodesOf, termOf, textOf } from "./nodes.ts";

export interface Offered {
  variant: Variant;
  currency: string | null;
}

const FORMER_PRICE = /^(?:ListPrice|StrikethroughPrice|MSRP|SRP)$/i;
const BARCODES = ["gtin", "gtin13", "gtin12", "gtin14", "gtin8", "isbn"];
const OPTIONS = { color: "Color", size: "Size", material: "Material", pattern: "Pattern" };

export function offersOf(product: LinkedNode, title: string): Offered[] {
  // Wix capitalises Offers and Availability. An AggregateOffer gives its currency and availability to the offers inside it.
  const offers = nodesOf(product.offers ?? product.Offers).flatMap((offer) => {
    const { priceCurrency, availability } = offer;
    const inner = nodesOf(offer.offers).map((one) => ({ priceCurrency, availability, ...one }));
    return inner.length > 0 ? inner : [offer];
  });
  return (offers.length > 0 ? offers : [{}]).map((offer) => toOffered(offer, product, title));
}

function toOffered(offer: LinkedNode, product: LinkedNode, title: string): Offered {
  const item = { ...product, ...nodesOf(offer.itemOffered)[0] };
  const specifications = nodesOf(offer.priceSpecification);
  const former = specifications.find((one) => FORMER_PRICE.test(termOf(one.priceType)));
  // The others are a member's price, or the price of a kilogram.
  const forAnyone = specifications.filter((one) => one !== former && !one.validForMemberTier && !one.referenceQuantity);
  const reduced = forAnyone.find((one) => /^SalePrice$/i.test(termOf(one.priceType)));
  const current = forAnyone.find((one) => one !== reduced) ?? reduced;
  const currency = currencyOf(textOf(offer.priceCurrency) || textOf(current?.priceCurrency));
  const priceE4 = [offer.price, offer.lowPrice, current?.price].map((one) => priceOf(one, currency)).find(Boolean);
  const variant = variantWith({
    sku: textOf(offer.sku) || textOf(item.sku),
    barcode: BARCODES.map((field) => textOf(offer[field]) || textOf(item[field])).find(Boolean),
    options: optionsOf(item, textOf(offer.name) || textOf(item.name), title),
    ...withSale({ priceE4: priceE4 ?? null, formerPriceE4: priceOf(former?.price, currency) }, reduced, currency),
    stock: stockNamed(termOf(offer.availability ?? offer.Availability)) ?? "unknown",
    image: textOf(item.image, "url", "contentUrl"),
  });
  return { variant, currency };
}

/** An offer's own price may be the regular one or, beside a list price, the sale's. */
function withSale(stated: Sale["regular"], reduced: LinkedNode | undefined, currency: string | null): Prices {
  const saleE4 = priceOf(reduced?.price, currency);
  if (!reduced || !saleE4) return stated;
  const regularE4 = (stated.priceE4 === saleE4 && stated.formerPriceE4) || stated.priceE4;
  const [startsAt = null, endsAt = null] = [reduced.validFrom, reduced.validThrough].map((one) => dateIn(textOf(one)));
  const sale = datedSale({ priceE4: regularE4, formerPriceE4: null }, saleE4, { startsAt, endsAt });
  // A page is read with no clock, so a sale that has dates is left for `atTime` to apply.
  return sale ? { ...stated, sale } : pricesOf(regularE4, saleE4);
}

function priceOf(value: unknown, currency: string | null): number | null {
  return amountIn(typeof value === "number" ? value.toFixed(4) : textOf(value), currency);
}

function optionsOf(item: LinkedNode, name: string, title: string): Option[] {
  const options = Object.entries(OPTIONS)
    .map(([field, name]) => ({ name, value: withoutEntities(textOf(item[field], "name")) }))
    .filter(({ value }) => value);
  if (options.length > 0) return options;
  // "Harbor Mug - Navy", beside "Harbor Mug - White".
  const value = withoutEntities(name)
    .replace(title, "")
    .replace(/^[\s,:|/–—-]+/, "");
  return value && !/^default title$/i.test(value) ? [{ name: "Option", value }] : [];
}
