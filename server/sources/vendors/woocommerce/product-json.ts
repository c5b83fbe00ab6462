// A product from WooCommerce's REST API v3 or its public Store API, with its variations. Meta data and purchase notes
// are not in the schemas.

import { z } from "zod";
import type { Option, Variant } from "../../../../tools/catalog/records.ts";
import { createVariant, type Entry } from "../../entries.ts";
import {
  amountE4,
  badRecord,
  count,
  flag,
  getField,
  gmtTime,
  id,
  isObject,
  list,
  name,
  names,
  part,
  text,
} from "../../formats/json.ts";
import { datedSale } from "../../formats/prices.ts";
import { decodeEntities, normalizeKey, parseCurrency, parseLink, stockFlagged, stockNamed } from "../../words.ts";
import { toWooProduct, type WooProduct } from "./product.ts";

/** What both APIs say of a product, under the same names. */
const listing = {
  name,
  type: text,
  permalink: text,
  short_description: text,
  description: text,
  brands: names,
  categories: names,
  tags: names,
  images: list(part({ src: text })),
};

const offer = {
  id,
  sku: text,
  global_unique_id: text,
  price: amountE4,
  regular_price: amountE4,
  sale_price: amountE4.catch(null),
  date_on_sale_from_gmt: gmtTime.catch(null),
  date_on_sale_to_gmt: gmtTime.catch(null),
  stock_status: text,
  in_stock: flag,
};

const variationJson = z.object({
  ...offer,
  status: text,
  image: part({ src: text }),
  attributes: list(z.object({ name: text, option: text })),
});

const productJson = z.object({
  ...offer,
  ...listing,
  attributes: list(z.object({ name: text, options: list(text), visible: flag, variation: flag })),
  variations: list(variationJson),
});

/** The reply itself lists only the variations' ids, unless whoever saved it put the variations in their place. */
export function wooProductEntry(json: unknown, variations: unknown[] = [], currency: string | null = null): Entry {
  const productId = text.parse(getField(json, "id"));
  if (productId && !isPublished(json)) return { type: "unpublished", id: productId };
  const all = variations.length > 0 ? variations : [getField(json, "variations")].flat().filter(isObject);
  const { data, error } = productJson.safeParse(isObject(json) ? { ...json, variations: all } : json);
  if (error) return badRecord("product", json, "id", error);
  const choices = data.attributes.filter(({ variation }) => variation).length;
  const product = toWooProduct({
    ...data,
    ...readListing(data),
    currency,
    attributes: data.attributes.map(({ name, options, visible, variation }) => ({
      name,
      values: options,
      isVisible: Boolean(variation) || visible !== false,
    })),
    own: readOffer(data),
    variations: data.variations.filter(isPublished).map((variation) => toVariant(variation, choices)),
  });
  return { type: "product", product };
}

function readListing(json: z.infer<z.ZodObject<typeof listing>>): Pick<WooProduct, "descriptions" | "url" | "image"> {
  const descriptions = [json.short_description, json.description];
  return { descriptions, url: parseLink(json.permalink), image: parseLink(json.images[0]?.src ?? "") };
}

function isPublished(json: unknown): boolean {
  const field = (key: string): string => text.parse(getField(json, key));
  return /^(?:publish)?$/.test(field("status")) && field("catalog_visibility") !== "hidden" && !field("post_password");
}

function toVariant(variation: z.infer<typeof variationJson>, choices: number): Variant {
  const options = variation.attributes
    .filter(({ option }) => option)
    .map(({ name, option }) => ({ name, value: decodeEntities(option) }));
  const cartId = options.length < choices ? null : variation.id;
  return { ...readOffer(variation), id: cartId, options, image: parseLink(variation.image.src) };
}

function readOffer(json: z.infer<z.ZodObject<typeof offer>>): Variant {
  const isReduced = json.price && json.regular_price && json.price < json.regular_price;
  const window = { startsAt: json.date_on_sale_from_gmt, endsAt: json.date_on_sale_to_gmt };
  return createVariant({
    id: json.id,
    sku: json.sku,
    barcode: json.global_unique_id,
    sale: datedSale({ priceE4: json.regular_price, formerPriceE4: null }, json.sale_price, window),
    priceE4: json.price ?? json.regular_price,
    formerPriceE4: isReduced ? json.regular_price : null,
    // Version 2 of the API has only the flag.
    stock: stockNamed(json.stock_status) ?? stockFlagged(json.in_stock) ?? "unknown",
  });
}

const storeOfferJson = z.object({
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

const storeProductJson = storeOfferJson.extend({
  ...listing,
  add_to_cart: part({ minimum: count }),
  attributes: list(z.object({ name: text, taxonomy: text, terms: list(z.object({ name: text, slug: text })) })),
  variations: list(z.object({ id: text, attributes: list(z.object({ name: text, value: text })) })),
  offers: list(storeOfferJson),
});
type StoreProduct = z.infer<typeof storeProductJson>;

/** The product names its variations' options. Their prices and stock are in `variations`, from ?type=variation. */
export function wooStoreProductEntry(json: unknown, variations: unknown[] = []): Entry {
  const productId = text.parse(getField(json, "id"));
  if (productId && getField(json, "is_password_protected") === true) return { type: "unpublished", id: productId };
  const { data, error } = storeProductJson.safeParse(isObject(json) ? { ...json, offers: variations } : json);
  if (error) return badRecord("product", json, "id", error);
  const product = toWooProduct({
    ...data,
    ...readListing(data),
    currency: parseCurrency(data.prices.currency_code),
    attributes: data.attributes.map(({ name, terms }) => ({
      name,
      values: terms.map((term) => term.name),
      isVisible: true,
    })),
    own: readStoreOffer(data),
    variations: readStoreVariations(data),
    minimumQuantity: Math.max(1, Math.ceil(data.add_to_cart.minimum ?? 1)),
  });
  return { type: "product", product };
}

function readStoreVariations(product: StoreProduct): Variant[] {
  const offers = new Map(product.offers.map((offer) => [offer.id, offer]));
  return product.variations.flatMap(({ id, attributes }) => {
    const offer = offers.get(id);
    if (!offer) return [];
    const options = attributes.filter(({ value }) => value).map((chosen) => toOption(chosen, product));
    const image = parseLink(offer.images[0]?.src ?? "");
    return { ...readStoreOffer(offer), id: options.length < attributes.length ? null : id, options, image };
  });
}

/** A variation gives the term's slug. */
function toOption({ name, value }: Option, { attributes }: StoreProduct): Option {
  const attribute = attributes.find((one) => [one.name, one.taxonomy].map(normalizeKey).includes(normalizeKey(name)));
  const term = attribute?.terms.find(({ slug }) => slug === value);
  return { name: attribute?.name ?? name, value: decodeEntities(term?.name ?? value) };
}

function readStoreOffer(offer: z.infer<typeof storeOfferJson>): Variant {
  const { price, regular_price, price_range, currency_minor_unit } = offer.prices;
  // The unit is the store's own setting for decimals, which need not be its currency's.
  const inMainUnit = (minorE4: number | null): number | null =>
    minorE4 && Math.round(minorE4 / 10 ** currency_minor_unit);
  const priceE4 = inMainUnit(price_range.min_amount || price);
  const regularE4 = inMainUnit(regular_price);
  const formerPriceE4 = priceE4 && regularE4 && priceE4 < regularE4 ? regularE4 : null;
  const stock = offer.is_on_backorder ? "backorder" : (stockFlagged(offer.is_in_stock) ?? "unknown");
  return createVariant({ id: offer.id, sku: decodeEntities(offer.sku), priceE4, formerPriceE4, stock });
}
