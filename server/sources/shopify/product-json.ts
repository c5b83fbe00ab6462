// A product from a Shopify store's public products.json, or from the Admin REST API.

import { z } from "zod";
import type { Stock, Variant } from "../../../tools/catalog/records.ts";
import { productWith, variantWith } from "../blanks.ts";
import type { Entry } from "../entries.ts";
import { badRecord } from "../json/faults.ts";
import { amountE4, count, fieldOf, flag, id, list, name, part, text } from "../json/values.ts";
import { descriptionLines } from "../pages/description.ts";
import { addressOf, listOf, stockFlagged } from "../words.ts";
import { shopifyStock } from "./stock.ts";

/** An object in most replies, and the bare value in /products/HANDLE.js. */
const valueOr = (field: string) => z.preprocess((value) => fieldOf(value, field) ?? value, text);

const variantJson = z.object({
  id: text,
  sku: text,
  barcode: text,
  option1: text,
  option2: text,
  option3: text,
  price: amountE4,
  compare_at_price: amountE4,
  available: flag,
  inventory_management: z.string().nullish(),
  inventory_quantity: count,
  inventory_policy: text,
  image_id: text,
  featured_image: part({ src: text }),
});

const productJson = z.object({
  handle: id,
  title: name,
  body_html: text,
  description: text,
  vendor: text,
  product_type: text,
  tags: z.preprocess((tags) => (typeof tags === "string" ? listOf(tags) : tags), list(text)),
  price_min: count,
  options: list(valueOr("name")),
  images: list(
    z.preprocess((image) => (typeof image === "string" ? { src: image } : image), part({ id: text, src: text })),
  ),
  variants: list(variantJson),
});

export function shopifyProductEntry(json: unknown, currency: string | null = null): Entry {
  const handle = text.parse(fieldOf(json, "handle"));
  if (handle && !isPublished(json)) return { type: "unpublished", id: handle };
  const { data, error } = productJson.safeParse(json);
  if (error) return badRecord("product", json, "handle", error);
  const variants = data.variants.map((variant) => toVariant(variant, data));
  const hasCartIds = variants.length > 0 && variants.every((variant) => /^\d+$/.test(variant.id ?? ""));
  const product = productWith({
    id: data.handle,
    platform: hasCartIds ? "shopify" : undefined,
    title: data.title,
    lines: descriptionLines(data.body_html || data.description),
    brand: data.vendor || null,
    category: data.product_type || null,
    tags: data.tags.filter(Boolean),
    url: `/products/${encodeURIComponent(data.handle)}`,
    image: addressOf(data.images[0]?.src ?? ""),
    currency,
    variants: variants.length > 0 ? variants : [variantWith({})],
  });
  return { type: "product", product };
}

function isPublished(json: unknown): boolean {
  const publishedAt = fieldOf(json, "published_at");
  if (publishedAt === null || publishedAt === "" || fieldOf(json, "published") === false) return false;
  return /^(?:active)?$/i.test(text.parse(fieldOf(json, "status")));
}

function toVariant(variant: z.infer<typeof variantJson>, product: z.infer<typeof productJson>): Variant {
  const values = [variant.option1, variant.option2, variant.option3];
  const options = values.map((value, index) => ({ name: product.options[index] || "Option", value }));
  const image = product.images.find((one) => one.id && one.id === variant.image_id) ?? variant.featured_image;
  // Only /products/HANDLE.js has price_min, and its prices are in hundredths, whatever the currency.
  const divisor = product.price_min === null ? 1 : 100;
  return variantWith({
    id: variant.id,
    sku: variant.sku,
    barcode: variant.barcode,
    options: options.filter(({ value }) => value && !/^default title$/i.test(value)),
    priceE4: variant.price && Math.round(variant.price / divisor),
    formerPriceE4: variant.compare_at_price && Math.round(variant.compare_at_price / divisor),
    stock: stockOf(variant),
    image: addressOf(image.src),
  });
}

function stockOf(variant: z.infer<typeof variantJson>): Stock {
  const isTracked = variant.inventory_management !== null;
  return (
    stockFlagged(variant.available) ?? shopifyStock(isTracked, variant.inventory_quantity, variant.inventory_policy)
  );
}
