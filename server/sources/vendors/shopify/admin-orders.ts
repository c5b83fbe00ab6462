// Shopify's orders. No name or payment detail is asked for, and of an address only its phone.

import { z } from "zod";
import type { Order } from "../../../../tools/orders/records.ts";
import { InputError } from "../../../errors.ts";
import { humanize } from "../../../format.ts";
import { type Entry, type OrderEntry, warning } from "../../entries.ts";
import { hasCode, nullOn } from "../../errors.ts";
import { amountE4, time } from "../../formats/json.ts";
import type { Cursor } from "../connector.ts";
import { type Admin, connectionSchema, listNodes, readWholeList, toNumericId } from "./client.ts";
import { findChatMarks, readStatuses, remainingItems } from "./orders.ts";

const SWITCH_ON =
  "Switch on protected customer data, with email, phone and address, under the app's Settings > Access requests.";
export const CONTACTS_WITHHELD =
  `Shopify withholds the email on orders, so shoppers cannot prove theirs. ${SWITCH_ON} ` +
  "If the store's plan does not allow that, also import the order CSV, which has it.";

type ContactFields = Record<"email" | "phone" | "address", boolean>;

/** From the most that an app may be allowed to the least. */
const WITH_EMAIL: ContactFields[] = [
  { email: true, phone: true, address: true },
  { email: true, phone: true, address: false },
  { email: true, phone: false, address: false },
];

const text = z.string().nullable();
const lineItemNode = z.object({
  title: z.string(),
  variantTitle: text,
  quantity: z.number(),
  currentQuantity: z.number(),
  customAttributes: z.array(z.object({ key: z.string(), value: text })),
});

const fulfillmentJson = z.object({
  status: z.string(),
  displayStatus: text,
  createdAt: time,
  deliveredAt: time,
  trackingInfo: z.array(z.object({ carrier: text, number: text, url: text })),
});

const orderNode = z.object({
  id: z.string(),
  name: z.string(),
  number: z.number(),
  confirmationNumber: text,
  email: text.optional(),
  phone: text.optional(),
  billingAddress: z.object({ phone: text }).nullish(),
  shippingAddress: z.object({ phone: text }).nullish(),
  test: z.boolean(),
  processedAt: time,
  updatedAt: time,
  cancelledAt: text,
  displayFinancialStatus: text,
  displayFulfillmentStatus: z.string(),
  totalPriceSet: z.object({ shopMoney: z.object({ amount: amountE4, currencyCode: z.string() }) }),
  totalRefundedSet: z.object({ shopMoney: z.object({ amount: amountE4 }) }),
  lineItems: connectionSchema(lineItemNode),
  fulfillments: z.array(fulfillmentJson),
});
type OrderNode = z.infer<typeof orderNode>;

export async function* readOrders(admin: Admin, since: string, cursor: Cursor): AsyncGenerator<Entry> {
  const shown = await findReadableContacts(admin);
  // The merchant has just allowed them, and the orders that were read without them have not changed.
  if (shown.email && cursor.lackedContacts) cursor.fullAt = undefined;
  cursor.lackedContacts = !shown.email;
  if (!shown.email) yield warning(CONTACTS_WITHHELD);
  for await (const node of listNodes(admin, "orders", orderNode, { since, ...shown })) {
    const lines = await readWholeList(admin, "lineItems", lineItemNode, { id: node.id, start: node.lineItems });
    const entry: OrderEntry = {
      type: "order",
      order: toOrder(node, lines),
      aliases: [String(node.number), ...(node.confirmationNumber ? [node.confirmationNumber] : [])],
      emails: [node.email ?? ""],
      // The order's own phone is only the one for text messages, and is often empty.
      phones: [node.phone, node.billingAddress?.phone, node.shippingAddress?.phone].map((phone) => phone ?? ""),
    };
    yield shown.email ? entry : { ...entry, withholdsContacts: true };
  }
}

/** The scope does not settle it: the app's settings, field by field, and the store's plan do. */
export async function findReadableContacts(admin: Admin): Promise<ContactFields> {
  const askForOne = (fields: object): Promise<unknown> => admin.query("orders", z.unknown(), { first: 1, ...fields });
  for (const fields of WITH_EMAIL) {
    if ((await askForOne(fields).catch(nullOn("access_denied"))) !== null) return fields;
  }
  const neither = { email: false, phone: false, address: false };
  await askForOne(neither).catch((error: unknown) => {
    throw hasCode(error, "access_denied") ? new InputError(error.code, `${error.message} ${SWITCH_ON}`) : error;
  });
  return neither;
}

function toOrder(node: OrderNode, lines: z.infer<typeof lineItemNode>[]): Order {
  const sent = node.fulfillments.filter((one) => one.status === "SUCCESS" && one.displayStatus !== "LABEL_VOIDED");
  const statuses = readStatuses({
    payment: node.displayFinancialStatus ?? "",
    fulfillment: humanize(node.displayFulfillmentStatus.toLowerCase()),
    isCancelled: node.cancelledAt !== null,
    isTest: node.test,
    isDelivered:
      sent.length > 0 && sent.every(({ displayStatus }) => /^(?:DELIVERED|PICKED_UP)$/.test(displayStatus ?? "")),
  });
  const latest = (field: "createdAt" | "deliveredAt"): string | null => {
    const times = sent.flatMap((one) => one[field] ?? []);
    return times.sort().at(-1) ?? null;
  };
  const named = lines.map((line) => ({ ...line, title: [line.title, line.variantTitle].filter(Boolean).join(" - ") }));
  return {
    ...statuses,
    number: node.name,
    platformId: toNumericId(node.id),
    placedAt: node.processedAt,
    updatedAt: node.updatedAt ?? undefined,
    shippedAt: latest("createdAt"),
    deliveredAt: statuses.status === "delivered" ? latest("deliveredAt") : null,
    items: remainingItems(named),
    chatMarks: findChatMarks(lines.flatMap(({ customAttributes }) => customAttributes)),
    shipments: sent.flatMap(({ trackingInfo }) => trackingInfo).filter(({ number, url }) => number || url),
    currency: node.totalPriceSet.shopMoney.currencyCode,
    // Before returns. The current total has the refunds taken off already, and they would then count twice.
    totalE4: node.totalPriceSet.shopMoney.amount,
    refundedE4: node.totalRefundedSet.shopMoney.amount,
  };
}
