// A product as the store database holds it. There is no field for a cost price, and none for "unpublished":
// neither is ever stored.

export const STOCK_STATES = ["in_stock", "sold_out", "made_to_order", "backorder", "unknown"] as const;
export type Stock = (typeof STOCK_STATES)[number];

/** What a charge is counted by: once an order, once for each imprint color, or once for each piece. */
export const CHARGE_UNITS = ["order", "color", "piece"] as const;

export type Platform = "shopify" | "woocommerce";

export interface Product {
  id: string;
  /** Set only when each variant's `id` is the number by which that platform's cart knows it. */
  platform?: Platform;
  title: string;
  /** The description's visible lines, unchanged. */
  lines: string[];
  brand: string | null;
  category: string | null;
  tags: string[];
  /** Absolute, or a path on the store's site. */
  url: string | null;
  image: string | null;
  /** Null when the source does not say. The store's currency then applies. */
  currency: string | null;
  /** Never empty: a product with no options has one variant. */
  variants: Variant[];
  minimumQuantity: number;
  charges: Charge[];
  /** The store's own words, such as "7 business days after proof approval". */
  leadTime: string | null;
}

export interface Variant {
  id: string | null;
  sku: string | null;
  /** A GTIN, EAN, UPC or ISBN. */
  barcode?: string;
  options: Option[];
  /** The unit price below the first break. Null when unknown; never zero. */
  priceE4: number | null;
  formerPriceE4: number | null;
  /** With this, the two prices above are those of the day of the import, and `atTime` gives any other day's. */
  sale?: Sale;
  /** In rising order of quantity. */
  breaks: PriceBreak[];
  stock: Stock;
  image: string | null;
}

/** A price that holds between two times. Each is an ISO instant, or a date whose whole day counts, in UTC. */
export interface Sale {
  priceE4: number;
  startsAt: string | null;
  endsAt: string | null;
  /** The variant's prices at any other time. */
  regular: Pick<Variant, "priceE4" | "formerPriceE4">;
}

export interface Option {
  name: string;
  value: string;
}

export interface PriceBreak {
  quantity: number;
  priceE4: number;
}

export interface Charge {
  name: string;
  /** Null when the store charges it but does not say how much. */
  priceE4: number | null;
  per: (typeof CHARGE_UNITS)[number];
}
