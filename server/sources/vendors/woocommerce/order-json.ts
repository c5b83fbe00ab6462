// An order from WooCommerce's REST API v3. Names, addresses and payment details are not in the schema.

import { z } from "zod";
import type { Order } from "../../../../tools/orders/records.ts";
import { createOrder, type Entry } from "../../entries.ts";
import { amountE4, badRecord, count, gmtTime, id, list, part, text, time, timeText } from "../../formats/json.ts";
import { parseOrderStatus } from "../../formats/order-status.ts";
import { parseDate } from "../../formats/table/dates.ts";
import { decodeEntities, parseCurrency, parseLink } from "../../words.ts";

const refundE4 = z.preprocess((value) => text.parse(value).replace(/^-/, ""), amountE4);

const orderJson = z.object({
  id,
  number: text,
  status: text,
  currency: text,
  total: amountE4,
  date_created: time,
  date_created_gmt: gmtTime,
  date_modified_gmt: gmtTime,
  date_paid: z.string().nullish(),
  date_paid_gmt: z.string().nullish(),
  billing: part({ email: text, phone: text }),
  shipping: part({ phone: text }),
  line_items: list(z.object({ name: text, quantity: count })),
  refunds: list(z.object({ total: refundE4 })),
  meta_data: list(part({ key: text, value: z.unknown().optional() })),
});

const postcodesJson = part({ billing: part({ postcode: text }), shipping: part({ postcode: text }) });

const trackingsJson = list(
  part({
    tracking_provider: text,
    custom_tracking_provider: text,
    tracking_number: text,
    tracking_link: text,
    custom_tracking_link: text,
    date_shipped: timeText,
  }),
);

/** Null for a draft, or an order in the trash. */
export function wooOrderEntry(json: unknown): Entry | null {
  const { data, error } = orderJson.safeParse(json);
  if (error) return badRecord("order", json, "id", error);
  const status = parseOrderStatus(data.status);
  if (!status) return null;
  const trackings = data.meta_data.find(({ key }) => key === "_wc_shipment_tracking_items")?.value;
  const paidAt = [data.date_paid, data.date_paid_gmt].filter((value) => value !== undefined);
  const order = createOrder({
    ...status,
    number: data.number || data.id,
    platform: "woocommerce",
    platformId: data.id,
    placedAt: data.date_created_gmt ?? data.date_created,
    updatedAt: data.date_modified_gmt ?? undefined,
    shippedAt: lastShippedOn(trackings),
    items: data.line_items.map(({ name, quantity }) => ({ title: decodeEntities(name), quantity: quantity ?? 1 })),
    shipments: dropLinksWithPostcode(wooShipments(trackings), json),
    currency: parseCurrency(data.currency),
    totalE4: data.total,
    refundedE4: data.refunds.reduce((sum, { total }) => sum + (total ?? 0), 0),
    paid: paidAt.length > 0 ? paidAt.some(Boolean) : null,
  });
  const { billing, shipping } = data;
  return { type: "order", order, aliases: [], emails: [billing.email], phones: [billing.phone, shipping.phone] };
}

/** From the Shipment Tracking extension's meta data, or from its own route. */
export function wooShipments(trackings: unknown): Order["shipments"] {
  return trackingsJson
    .parse(trackings)
    .filter(({ tracking_number }) => tracking_number)
    .map((tracking) => {
      const template = tracking.tracking_link || tracking.custom_tracking_link;
      const link = template.replaceAll("%1$s", encodeURIComponent(tracking.tracking_number));
      return {
        carrier: tracking.custom_tracking_provider || spellCarrier(tracking.tracking_provider),
        number: tracking.tracking_number,
        // What is left to fill in is the postcode, which we do not keep.
        url: /%\d\$s/.test(link) ? null : parseLink(link),
      };
    });
}

/** Some carriers' links carry the postcode, and the store database holds no part of an address. */
export function dropLinksWithPostcode(shipments: Order["shipments"], order: unknown): Order["shipments"] {
  const compact = (words: string | null): string => (words ?? "").replace(/%20|[\s+-]/g, "").toLowerCase();
  const { billing, shipping } = postcodesJson.parse(order);
  const postcodes = [billing.postcode, shipping.postcode].map(compact).filter(Boolean);
  return shipments.map((shipment) => {
    const rest = compact(shipment.url).replaceAll(compact(shipment.number), "");
    return postcodes.some((postcode) => rest.includes(postcode)) ? { ...shipment, url: null } : shipment;
  });
}

/** The meta data has a slug, such as "royal-mail" or "ups". */
function spellCarrier(slug: string): string | null {
  if (slug !== slug.toLowerCase()) return slug;
  const spell = (word: string): string => (/^(?:ups|usps|dhl|dpd|gls|tnt|ems)$/.test(word) ? word.toUpperCase() : word);
  const words = slug.split("-").map((word) => spell(word.replace("fedex", "FedEx")));
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ") || null;
}

function lastShippedOn(trackings: unknown): string | null {
  const days = trackingsJson
    .parse(trackings)
    .flatMap(({ date_shipped }) => parseDate(date_shipped)?.slice(0, 10) ?? []);
  return days.sort().at(-1) ?? null;
}
