// A product from WooCommerce's public Store API, with its variations.

import { z } from "zod";
import type { Option, Variant } from "../../../tools/catalog/records.ts";
import { variantWith } from "../blanks.ts";
import type { Entry } from "../entries.ts";
import { badRecord } from "../json/faults.ts";
import { amountE4, count, fieldOf, flag, id, isObject, list, name, names, part, text } from "../json/values.ts";
import { addressOf, currencyOf, keyOf, stockFlagged, withoutEntities } from "../words.ts";
import { toWooProduct } from "./product.ts";

const offerJson = z.object({
  id,
  sku: text,
  images: list(part({ src: text })),
  is_in_stock: flag,
  is_on_backorder: flag,
  prices: z.object({
    price: amountE4,
    regular_price: amountE4,
    price_range: part({ min_amount: amountE4 }),
    currency_code: text,
    currency_minor_unit: count.pipe(z.int().min(0).max(8)),
  }),
});

const productJson = offerJson.extend({
  name,
  type: text,
  permalink: text,
  short_description: text,
  description: text,
  brands: names,
  categories: names,
  tags: names,
  add_to_cart: part({ minimum: count }),
  attributes: list(z.object({ name: text, taxonomy: text, terms: list(z.object({ name: text, slug: text })) })),
  variations: list(z.object({ id: text, attributes: list(z.object({ name: text, value: text })) })),
  offers: list(offerJson),
});
type ProductJson = z.infer<typeof productJson>;

/** The product names its variations' options. Their prices and stock are in `variations`, from ?type=variation. */
export function wooStoreProductEntry(json: unknown, variations: unknown[] = []): Entry {
  const productId = text.parse(fieldOf(json, "id"));
  if (productId && fieldOf(json, "is_password_protected") === true) return { type: "unpublished", id: productId };
  const { data, error } = productJson.safeParse(isObject(json) ? { ...json, offers: variations } : json);
  if (error) return badRecord("product", json, "id", error);
  const product = toWooProduct({
    ...data,
    descriptions: [data.short_description, data.description],
    url: addressOf(data.permalink),
    image: addressOf(data.images[0]?.src ?? ""),
    currency: currencyOf(data.prices.currency_code),
    attributes: data.attributes.map(({ name, terms }) => ({
      name,
      values: terms.map((term) => term.name),
      isVisible: true,
    })),
    own: offerOf(data),
    variations: variationsOf(data),
    minimumQuantity: Math.max(1, Math.ceil(data.add_to_cart.minimum ?? 1)),
  });
  return { type: "product", product };
}

function variationsOf(product: ProductJson): Variant[] {
  const offers = new Map(product.offers.map((offer) => [offer.id, offer]));
  return product.variations.flatMap(({ id, attributes }) => {
    const offer = offers.get(id);
    if (!offer) return [];
    const options = attributes.filter(({ value }) => value).map((chosen) => optionOf(chosen, product));
    const image = addressOf(offer.images[0]?.src ?? "");
    return { ...offerOf(offer), id: options.length < attributes.length ? null : id, options, image };
  });
}

/** A variation gives the term's slug. */
function optionOf({ name, value }: Option, { attributes }: ProductJson): Option {
  const attribute = attributes.find((one) => [one.name, one.taxonomy].map(keyOf).includes(keyOf(name)));
  const term = attribute?.terms.find(({ slug }) => slug === value);
  return { name: attribute?.name ?? name, value: withoutEntities(term?.name ?? value) };
}

function offerOf(offer: z.infer<typeof offerJson>): Variant {
  const { price, regular_price, price_range, currency_minor_unit } = offer.prices;
  // The unit is the store's own setting for decimals, which need not be its currency's.
  const inMainUnit = (minorE4: number | null): number | null =>
    minorE4 && Math.round(minorE4 / 10 ** currency_minor_unit);
  const priceE4 = inMainUnit(price_range.min_amount || price);
  const regularE4 = inMainUnit(regular_price);
  const formerPriceE4 = priceE4 && regularE4 && priceE4 < regularE4 ? regularE4 : null;
  const stock = offer.is_on_backorder ? "backorder" : (stockFlagged(offer.is_in_stock) ?? "unknown");
  return variantWith({ id: offer.id, sku: withoutEntities(offer.sku), priceE4, formerPriceE4, stock });
}
