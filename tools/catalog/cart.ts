// A link that puts one variant in the store's own cart. Only the shopper's click follows it, and it pays for nothing.

import type { Listing } from "./queries.ts";
import type { Variant } from "./records.ts";

/** Undefined until the shopper's choice leaves a single variant that can be bought. */
export function cartUrlOf(product: Listing, chosen: Variant[], askedQuantity = 1): string | undefined {
  const { platform, url } = product;
  const [variant] = chosen;
  if (!platform || !url || !variant || chosen.length > 1) return undefined;
  if (!variant.id || !/^\d+$/.test(variant.id) || variant.stock === "sold_out" || variant.priceE4 === null)
    return undefined;

  const quantity = String(Math.max(askedQuantity, product.minimumQuantity));
  // Shopify's /cart/ID:N would replace the cart and go straight to checkout. /cart/add keeps what is in it.
  const link = platform === "shopify" ? new URL("/cart/add", url) : new URL(url);
  link.searchParams.set(platform === "shopify" ? "id" : "add-to-cart", variant.id);
  link.searchParams.set("quantity", quantity);
  return link.href;
}
