import type { z } from "zod";
import type { Product, Variant } from "../../../tools/catalog/records.ts";
import type { OrderEntry } from "../entries.ts";
import { descriptionLines, plainLines } from "../pages/description.ts";
import { readBarcode } from "../words.ts";
import type { feedOrder, feedProduct } from "./schema.ts";

type FeedProduct = z.infer<typeof feedProduct>;
type FeedVariant = NonNullable<FeedProduct["variants"]>[number];

export function toProduct(record: FeedProduct, feedCurrency: string | null): Product {
  const variants = (record.variants?.length ? record.variants : [{}]).map((variant) => toVariant(variant, record));
  return {
    id: record.id,
    title: record.title,
    lines: record.descriptionHtml ? descriptionLines(record.descriptionHtml) : plainLines(record.description ?? ""),
    brand: record.brand || null,
    category: record.category || null,
    tags: record.tags ?? [],
    url: record.url || null,
    image: record.image || variants[0]?.image || null,
    currency: record.currency ?? feedCurrency,
    variants,
    minimumQuantity: record.minimumQuantity ?? impliedMinimum(variants),
    charges: (record.charges ?? []).map(({ name, price, per }) => ({ name, per, priceE4: price ?? null })),
    leadTime: record.leadTime || null,
  };
}

function toVariant(variant: FeedVariant, product: FeedProduct): Variant {
  // A variant with a price of its own must not take the breaks of another price.
  const priced = variant.price || variant.breaks ? variant : product;
  const breaks = (priced.breaks ?? []).map(({ quantity, price }) => ({ quantity, priceE4: price }));
  return {
    id: variant.id || null,
    sku: variant.sku || product.sku || null,
    barcode: readBarcode(variant.barcode || product.barcode || ""),
    options: Object.entries(variant.options ?? {}).map(([name, value]) => ({ name, value })),
    priceE4: priced.price || null,
    formerPriceE4: variant.formerPrice || priced.formerPrice || null,
    breaks: breaks.sort((a, b) => a.quantity - b.quantity),
    stock: variant.stock ?? product.stock ?? "unknown",
    image: variant.image || null,
  };
}

/** A product that is priced only by breaks starts at its first one. */
function impliedMinimum(variants: Variant[]): number {
  const starts = variants.flatMap((variant) => (variant.priceE4 ? 1 : (variant.breaks[0]?.quantity ?? [])));
  return starts.length > 0 ? Math.min(...starts) : 1;
}

export function toOrderEntry(record: z.infer<typeof feedOrder>, feedCurrency: string | null): OrderEntry {
  const shipments = (record.shipments ?? []).map(({ carrier, number, url }) => ({
    carrier: carrier || null,
    number: number || null,
    url: url || null,
  }));
  return {
    type: "order",
    order: {
      number: record.number,
      platformId: record.id || null,
      status: record.status,
      statusText: record.statusText || null,
      placedAt: record.placedAt ?? null,
      shippedAt: record.shippedAt ?? null,
      deliveredAt: record.deliveredAt ?? null,
      items: record.items ?? [],
      shipments,
      currency: record.currency ?? feedCurrency,
      totalE4: record.total ?? null,
      refundedE4: record.refunded ?? null,
      paid: record.paid ?? null,
      purchaseOrders: record.purchaseOrders ?? undefined,
    },
    aliases: record.confirmationNumber ? [record.confirmationNumber] : [],
    emails: record.email ? [record.email] : [],
    phones: record.phone ? [record.phone] : [],
  };
}
