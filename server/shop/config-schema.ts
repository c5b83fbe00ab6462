// floorwalker.yaml. docs/configuration.md is its manual.

import { z } from "zod";
import { isTimezone } from "./calendar.ts";
import { deskKeys } from "./keys/desk.ts";
import { searchKeys } from "./keys/search.ts";
import { sourceKeys } from "./keys/sources.ts";
import { address, dollars, text } from "./keys/values.ts";
import { widgetKeys } from "./keys/widget.ts";
import { verbLevels } from "./verbs.ts";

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
  ...searchKeys,
  ...widgetKeys,
  ...sourceKeys,
  ...deskKeys,
});

export type Config = z.infer<typeof configSchema>;
