// Records with nothing known, for a reader to fill in with what its format has.

import type { Product, Variant } from "../../tools/catalog/records.ts";
import type { Order } from "../../tools/orders/records.ts";
import { readBarcode } from "./words.ts";

export function productWith(known: Pick<Product, "id" | "title" | "variants"> & Partial<Product>): Product {
  return {
    lines: [],
    brand: null,
    category: null,
    tags: [],
    url: null,
    currency: null,
    minimumQuantity: 1,
    charges: [],
    leadTime: null,
    ...known,
    title: known.title.replace(/\s+/g, " "),
    image: known.image || known.variants.find(({ image }) => image)?.image || null,
  };
}

export function variantWith({ barcode, ...known }: Partial<Variant>): Variant {
  return {
    options: [],
    breaks: [],
    stock: "unknown",
    ...known,
    id: known.id || null,
    sku: known.sku || null,
    barcode: readBarcode(barcode),
    // Most platforms write zero where no price was entered, and that must not read as free.
    priceE4: known.priceE4 || null,
    formerPriceE4: known.formerPriceE4 || null,
    image: known.image || null,
  };
}

export function orderWith(known: Pick<Order, "number" | "status"> & Partial<Order>): Order {
  return {
    platformId: null,
    statusText: null,
    placedAt: null,
    shippedAt: null,
    deliveredAt: null,
    items: [],
    shipments: [],
    currency: null,
    totalE4: null,
    refundedE4: null,
    paid: null,
    ...known,
  };
}
