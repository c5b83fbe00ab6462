// An order from Shopify's Admin REST API. Names, addresses and payment details are not in the schema.

import { z } from "zod";
import type { Order } from "../../../tools/orders/records.ts";
import { orderWith } from "../blanks.ts";
import type { Entry } from "../entries.ts";
import { badRecord } from "../json/faults.ts";
import { amountE4, count, id, list, part, text, time } from "../json/values.ts";
import { currencyOf } from "../words.ts";
import { findChatMarks, type LineItem, remainingItems } from "./order-items.ts";
import { isPaid, shopifyStatus } from "./order-status.ts";

const fulfillmentJson = z.object({
  status: text,
  shipment_status: text,
  created_at: time,
  tracking_company: text,
  tracking_number: text,
  tracking_numbers: list(text),
  tracking_url: text,
  tracking_urls: list(text),
});
const propertyJson = part({ name: text, value: text }).transform(({ name, value }) => ({ key: name, value }));
const transactionJson = z.object({ kind: text, status: text, amount: amountE4, currency: text });

const orderJson = z.object({
  id: text,
  name: id,
  confirmation_number: text,
  email: text,
  contact_email: text,
  phone: text,
  billing_address: part({ phone: text }),
  shipping_address: part({ phone: text }),
  financial_status: text,
  fulfillment_status: text,
  created_at: time,
  processed_at: time,
  updated_at: time,
  cancelled_at: text,
  currency: text,
  total_price: amountE4,
  line_items: list(
    z
      .object({ name: text, title: text, quantity: count, current_quantity: count, properties: list(propertyJson) })
      .refine((item) => item.name || item.title, "it has no name"),
  ),
  fulfillments: list(fulfillmentJson),
  refunds: list(z.object({ transactions: list(transactionJson) })),
});
type OrderJson = z.infer<typeof orderJson>;

export function shopifyOrderEntry(json: unknown): Entry {
  const { data, error } = orderJson.safeParse(json);
  if (error) return badRecord("order", json, "name", error);
  const sent = data.fulfillments.filter(({ status }) => !/^(?:cancelled|error|failure)$/.test(status));
  const { financial_status: payment, fulfillment_status: fulfillment } = data;
  const status = shopifyStatus({ isCancelled: data.cancelled_at !== "", payment, fulfillment });
  const isDelivered = sent.length > 0 && sent.every((one) => one.shipment_status === "delivered");
  const order = orderWith({
    number: data.name,
    platform: "shopify",
    platformId: data.id || null,
    status: status === "shipped" && isDelivered ? "delivered" : status,
    statusText: status === "other" ? fulfillment : null,
    placedAt: data.processed_at ?? data.created_at,
    updatedAt: data.updated_at ?? undefined,
    shippedAt: sent.at(-1)?.created_at ?? null,
    items: remainingItems(data.line_items.map(toLineItem)),
    chatMarks: findChatMarks(data.line_items.flatMap(({ properties }) => properties)),
    shipments: sent.flatMap(shipmentsOf),
    currency: currencyOf(data.currency),
    totalE4: data.total_price,
    refundedE4: refundedE4Of(data),
    paid: isPaid(payment),
  });
  return {
    type: "order",
    order,
    aliases: data.confirmation_number ? [data.confirmation_number] : [],
    emails: [data.email, data.contact_email],
    phones: [data.phone, data.billing_address.phone, data.shipping_address.phone],
  };
}

/** Older replies have no current quantity. */
function toLineItem({ name, title, quantity, current_quantity }: OrderJson["line_items"][number]): LineItem {
  return { title: name || title, quantity: quantity ?? 1, currentQuantity: current_quantity ?? quantity ?? 1 };
}

function shipmentsOf(sent: z.infer<typeof fulfillmentJson>): Order["shipments"] {
  const numbers = sent.tracking_numbers.length > 0 ? sent.tracking_numbers : [sent.tracking_number];
  const urls = sent.tracking_urls.length > 0 ? sent.tracking_urls : [sent.tracking_url];
  return numbers
    .map((number, index) => ({
      carrier: sent.tracking_company || null,
      number: number || null,
      url: urls[index] || null,
    }))
    .filter(({ number, url }) => number || url);
}

/** Null when money went back and the file does not say how much, or says it in the shopper's currency. */
function refundedE4Of({ refunds, currency, financial_status }: OrderJson): number | null {
  const paidBack = refunds
    .flatMap(({ transactions }) => transactions)
    .filter(({ kind, status }) => kind === "refund" && !/^(?:failure|error)$/.test(status));
  if (paidBack.some((one) => one.currency && one.currency !== currency)) return null;
  if (paidBack.length === 0 && financial_status.includes("refunded")) return null;
  return paidBack.reduce((sum, { amount }) => sum + (amount ?? 0), 0);
}
