// What WooCommerce's CSV, its Store API and REST v3 have in common, made into our record.

import type { Product, Variant } from "../../../../tools/catalog/records.ts";
import { createProduct } from "../../entries.ts";
import { descriptionLines } from "../../formats/pages/description.ts";
import { decodeEntities } from "../../words.ts";

export interface WooProduct extends Pick<Product, "id" | "url" | "image" | "currency"> {
  /** "simple", "variable", "grouped", "external" or a plugin's own. */
  type: string;
  name: string;
  descriptions: string[];
  brands: string[];
  categories: string[];
  tags: string[];
  attributes: { name: string; values: string[]; isVisible: boolean }[];
  /** The product's own offer, which stands in when it has no variations. */
  own: Variant;
  variations: Variant[];
  minimumQuantity?: number;
}

const NO_CATEGORY = /^(?:uncategori[sz]ed|unkategorisiert|sin categor\S+|non classé|sem categoria|senza categoria)$/i;
/** Page builders leave these in a description, and the storefront never shows them. */
const SHORTCODE = /\[\/?(?:[a-z]+(?:[_-][a-z\d]+)+|caption|gallery|embed|video|audio)(?:\s[^[\]]*)?\]/g;

export function toWooProduct(woo: WooProduct): Product {
  const variants = woo.variations.length > 0 ? woo.variations : [woo.own];
  const categories = woo.categories.map(decodeEntities).filter((name) => !NO_CATEGORY.test(name));
  const described = woo.descriptions.flatMap((html) => descriptionLines(html.replace(SHORTCODE, "")));
  return createProduct({
    id: woo.id,
    platform: hasCartIds(woo, variants) ? "woocommerce" : undefined,
    title: decodeEntities(woo.name),
    lines: [...new Set(described), ...attributeLines(woo)],
    brand: decodeEntities(woo.brands[0] ?? "") || null,
    category: categories[0] ?? null,
    tags: [...new Set([...woo.tags.map(decodeEntities), ...categories.slice(1)])],
    url: woo.url,
    image: woo.image,
    currency: woo.currency,
    minimumQuantity: woo.minimumQuantity ?? 1,
    variants,
  });
}

/** The page's "Additional information", without what the variants' own options already say. */
function attributeLines({ attributes, variations }: WooProduct): string[] {
  const varied = new Set(variations.flatMap(({ options }) => options.map(({ name }) => name)));
  return attributes
    .filter(({ name, values, isVisible }) => isVisible && values.length > 0 && !varied.has(name))
    .map(({ name, values }) => decodeEntities(`${name}: ${values.join(", ")}`));
}

/** The cart refuses a variable product's own id. A variation that leaves a choice open has been given none. */
function hasCartIds({ type, variations }: WooProduct, variants: Variant[]): boolean {
  const isSoldHere = type === "simple" || (type === "variable" && variations.length > 0);
  return isSoldHere && variants.every(({ id }) => /^\d+$/.test(id ?? ""));
}
