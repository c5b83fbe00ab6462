// Everything that a shopper can be shown. Code builds every part but `text`, which is the model's own sentence.

import { z } from "zod";
import { MARKS, NOTICE_LEADS, QUESTIONS } from "./answer.ts";
import { CHARGE_UNITS, STOCK_STATES } from "./catalog/records.ts";
import { ORDER_STATUSES } from "./orders/records.ts";

/** Every fixed sentence that the server can say to a shopper. The words are in server/languages/. */
export const NOTICE_CODES = [
  ...NOTICE_LEADS,
  ...QUESTIONS.flatMap((ask) => (ask === "none" || ask === "order" ? [] : (`ask_${ask}` as const))),
  "help",
  "closing",
  "no_estimate",
  "order_not_found",
  "locked",
  "failed",
  "no_orders",
  "case_opened",
] as const;

export type NoticeCode = (typeof NOTICE_CODES)[number];

const money = z.object({ amount: z.string(), currency: z.string() });
const link = z.url({ protocol: /^https?$/ }).nullable();
const stock = z.enum([...STOCK_STATES, "not_made"]);

const estimate = z.object({
  /** Raised to the minimum when the shopper asked for fewer. */
  quantity: z.int(),
  askedQuantity: z.int(),
  /** The lowest, where `items` differ. */
  unitPrice: money,
  subtotal: money,
  /** For a quantity that is split over variants. */
  items: z.array(z.object({ label: z.string(), quantity: z.int(), unitPrice: money, total: money })).optional(),
  charges: z.array(
    z.object({ name: z.string(), per: z.enum(CHARGE_UNITS), count: z.int(), unitPrice: money, total: money }),
  ),
  /** Charges that the store lists with no amount. They are not in the total, nor are shipping and tax. */
  unknownCharges: z.array(z.string()),
  total: money,
});

const card = z.object({
  id: z.string(),
  title: z.string(),
  url: link,
  image: link,
  price: money.nullable(),
  available: z.boolean().nullable(),
  /** The listing's own lines that answer the question, best first. */
  details: z.array(z.string()).optional(),
  /** The planner's view of those lines, in fixed wording that vouches for nothing. */
  mark: z.object({ code: z.enum(MARKS), text: z.string() }).optional(),
  /** Only on a detailed card. */
  stock: stock.optional(),
  priceVaries: z.boolean().optional(),
  formerPrice: money.optional(),
  minimumQuantity: z.int().optional(),
  /** The options that the shopper asked for, with their own stock and price. */
  choice: z
    .object({
      /** Empty for an option that the product lacks, unless the shopper named it in so many words. */
      label: z.string(),
      /** The record's own option values that were chosen. */
      values: z.array(z.string()).optional(),
      stock,
      price: money.nullable(),
    })
    .optional(),
  /** Each value's stock is for that value together with what is chosen of the other options. */
  options: z.array(z.object({ name: z.string(), values: z.array(z.object({ value: z.string(), stock })) })).optional(),
  breaks: z.array(z.object({ quantity: z.int(), price: money })).optional(),
  estimate: estimate.optional(),
  leadTime: z.string().optional(),
  /** Adds the one variant that the shopper has chosen to the store's own cart. */
  cartUrl: link.optional(),
});

const orderCard = z.object({
  number: z.string(),
  status: z.enum(ORDER_STATUSES),
  statusText: z.string().optional(),
  placedAt: z.string().nullable(),
  shippedAt: z.string().optional(),
  deliveredAt: z.string().optional(),
  items: z.array(z.object({ title: z.string(), quantity: z.number() })),
  shipments: z.array(z.object({ carrier: z.string().nullable(), number: z.string().nullable(), url: link })),
  asOf: z.string(),
});

const block = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("paragraph"), text: z.string() }),
  z.object({ kind: z.literal("list"), ordered: z.boolean(), items: z.array(z.string()) }),
  z.object({ kind: z.literal("table"), rows: z.array(z.array(z.string())) }),
  /** A chart that is a picture. It adds no words to the quote's `text`. */
  z.object({ kind: z.literal("picture"), url: z.string(), alt: z.string() }),
]);

/** Sections that may help, each a `passage` click away. */
const others = z.array(z.object({ id: z.string(), heading: z.string(), page: z.string() })).optional();

const contact = z.object({
  email: z.string().optional(),
  phone: z.string().optional(),
  url: z.string().optional(),
  replyTime: z.string().optional(),
});

export const part = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("conversation"),
    id: z.string(),
    /** The id that this turn has in the transcript, when the request had a `requestId`. */
    turn: z.string().optional(),
    /** What became of the request's `identity`, if it had one. */
    identity: z.enum(["accepted", "expired", "invalid", "no_secret"]).optional(),
  }),
  z.object({ type: z.literal("status"), text: z.string() }),
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({
    type: z.literal("notice"),
    code: z.enum(NOTICE_CODES),
    text: z.string(),
    asOf: z.string().optional(),
    /** The case that it is about. */
    reference: z.string().optional(),
    /** The language of `text`, where it follows the shopper's message and not the page. */
    lang: z.string().optional(),
    /** Messages to offer as chips. */
    chips: z.array(z.string()).optional(),
    others,
  }),
  z.object({
    type: z.literal("products"),
    products: z.array(card),
    /** The shopper asked how these differ, so they go side by side. */
    compare: z.boolean().optional(),
  }),
  z.object({ type: z.literal("order_form"), number: z.string().optional() }),
  z.object({ type: z.literal("order"), order: orderCard }),
  z.object({
    type: z.literal("quote"),
    id: z.string(),
    text: z.string(),
    /** The headings above its own, without which "Mugs: all sizes" could mean anything. */
    within: z.array(z.string()),
    heading: z.string(),
    page: z.string(),
    url: link,
    rows: z.array(z.array(z.string())).optional(),
    /** The same words as `text`, with their lists and tables. */
    blocks: z.array(block),
    /** The rows of its first table that answer, counted from 0. */
    markedRows: z.array(z.int()).optional(),
    /** The sentences of its paragraphs and lists that answer. */
    markedSentences: z.array(z.string()).optional(),
    /** Chosen by ranking and not by reading, so it may not be the answer. */
    closest: z.boolean().optional(),
    others,
  }),
  z.object({
    type: z.literal("handoff"),
    contact: contact.optional(),
    /** The case that is already open on this conversation. */
    reference: z.string().optional(),
    /** A message to the store that code has filled in, for the shopper to edit and send. */
    draft: z.string().optional(),
  }),
  /** A person at the store wrote this, in answer to a case. */
  z.object({ type: z.literal("reply"), reference: z.string(), text: z.string(), at: z.string() }),
  z.object({
    type: z.literal("done"),
    mode: z.enum(["direct", "claude"]),
  }),
]);

export type Part = z.infer<typeof part>;
export type PartOf<Type extends Part["type"]> = Extract<Part, { type: Type }>;
export type Card = z.infer<typeof card>;
export type Estimate = z.infer<typeof estimate>;
export type OrderCard = z.infer<typeof orderCard>;
export type Contact = z.infer<typeof contact>;
