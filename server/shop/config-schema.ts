// floorwalker.yaml. docs/configuration.md is its manual.

import { z } from "zod";
import { isTimezone } from "./calendar.ts";
import { verbLevels } from "./verbs.ts";

const address = z.url({ protocol: /^https?$/, error: "expected an address such as https://shop.example.com" });
const text = z.string().trim().min(1);
const dollars = z.number("expected a number of US dollars, such as 2 or 0.25").min(0).max(1_000_000);
const COLOR = 'expected a color in quotation marks, such as "#1f4fd8"';

const store = z.strictObject({
  name: text.optional(),
  url: address.optional(),
  currency: text
    .toUpperCase()
    .regex(/^[A-Z]{3}$/, "expected a three-letter code such as USD")
    .optional(),
  timezone: text.refine(isTimezone, "expected a time zone such as America/New_York").default("UTC"),
  contact: z
    .strictObject({
      email: z.email().optional(),
      phone: text.optional(),
      url: address.optional(),
      replyTime: text.optional(),
    })
    .optional(),
});

const widget = z.strictObject({
  color: z
    .string(COLOR)
    .regex(/^#(?:[\da-f]{3}){1,2}$/i, COLOR)
    .optional(),
  position: z.enum(["left", "right"]).default("right"),
  greeting: text.max(300).optional(),
  chips: z.array(text.max(80)).max(6).optional(),
});

/** US dollars a million tokens, for a model that the price table lacks. */
const prices = z.strictObject({
  input: dollars.positive(),
  output: dollars.positive(),
  cacheWrite: dollars.optional(),
  cacheRead: dollars.optional(),
});

export const configSchema = z.strictObject({
  store: store.prefault({}),
  publicUrl: address.optional(),
  origins: z.array(address.transform((url) => new URL(url).origin)).optional(),
  model: text.default("claude-haiku-5-5"),
  prices: prices.optional(),
  caps: z
    .strictObject({ day: dollars.default(2), month: dollars.default(20), visitor: dollars.default(0.25) })
    .prefault({}),
  limits: z.strictObject({ messagesPerMinute: z.int().min(1).max(100_000_000).default(20) }).prefault({}),
  trustProxy: z.int("expected the number of proxies in front, such as 1").min(0).default(0),
  verbs: verbLevels.prefault({}),
  widget: widget.prefault({}),
  sources: z.array(text.or(z.looseObject({}))).optional(),
  digest: z
    .strictObject({
      to: z.email().optional(),
      at: text.regex(/^(?:[01]\d|2[0-3]):[0-5]\d$/, 'expected a time such as "07:00"').optional(),
    })
    .optional(),
  refunds: z
    .strictObject({ ceiling: dollars.default(100), day: dollars.default(1000), webhook: address.optional() })
    .optional(),
});

export type Config = z.infer<typeof configSchema>;

/** Checked like any other key, but this version does nothing with them, and `serve` says so. */
export const RESERVED_KEYS = ["sources", "digest", "refunds"] as const;
