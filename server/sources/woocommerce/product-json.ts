// A product from WooCommerce's REST API v3, with its variations. Meta data and purchase notes are not in the schema.

import { z } from "zod";
import type { Variant } from "../../../tools/catalog/records.ts";
import { variantWith } from "../blanks.ts";
import type { Entry } from "../entries.ts";
import { badRecord } from "../json/faults.ts";
import { amountE4, fieldOf, flag, gmtTime, id, isObject, list, name, names, part, text } from "../json/values.ts";
import { datedSale } from "../prices.ts";
import { addressOf, stockFlagged, stockNamed, withoutEntities } from "../words.ts";
import { toWooProduct } from "./product.ts";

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
  name,
  type: text,
  permalink: text,
  short_description: text,
  description: text,
  brands: names,
  categories: names,
  tags: names,
  images: list(part({ src: text })),
  attributes: list(z.object({ name: text, options: list(text), visible: flag, variation: flag })),
  variations: list(variationJson),
});

/** The reply itself lists only the variations' ids, unless whoever saved it put the variations in their place. */
export function wooProductEntry(json: unknown, variations: unknown[] = [], currency: string | null = null): Entry {
  const productId = text.parse(fieldOf(json, "id"));
  if (productId && !isPublished(json)) return { type: "unpublished", id: productId };
  const all = variations.length > 0 ? variations : [fieldOf(json, "variations")].flat().filter(isObject);
  const { data, error } = productJson.safeParse(isObject(json) ? { ...json, variations: all } : json);
  if (error) return badRecord("product", json, "id", error);
  const choices = data.attributes.filter(({ variation }) => variation).length;
  const product = toWooProduct({
    ...data,
    descriptions: [data.short_description, data.description],
    url: addressOf(data.permalink),
    image: addressOf(data.images[0]?.src ?? ""),
    currency,
    attributes: data.attributes.map(({ name, options, visible, variation }) => ({
      name,
      values: options,
      isVisible: Boolean(variation) || visible !== false,
    })),
    own: offerOf(data),
    variations: data.variations.filter(isPublished).map((variation) => toVariant(variation, choices)),
  });
  return { type: "product", product };
}

function isPublished(json: unknown): boolean {
  const field = (key: string): string => text.parse(fieldOf(json, key));
  return /^(?:publish)?$/.test(field("status")) && field("catalog_visibility") !== "hidden" && !field("post_password");
}

function toVariant(variation: z.infer<typeof variationJson>, choices: number): Variant {
  const options = variation.attributes
    .filter(({ option }) => option)
    .map(({ name, option }) => ({ name, value: withoutEntities(option) }));
  const cartId = options.length < choices ? null : variation.id;
  return { ...offerOf(variation), id: cartId, options, image: addressOf(variation.image.src) };
}

function offerOf(json: z.infer<z.ZodObject<typeof offer>>): Variant {
  const isReduced = json.price && json.regular_price && json.price < json.regular_price;
  const window = { startsAt: json.date_on_sale_from_gmt, endsAt: json.date_on_sale_to_gmt };
  return variantWith({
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
