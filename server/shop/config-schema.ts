// floorwalker.yaml. docs/configuration.md is its manual.

import { z } from "zod";
import { isTimezone } from "./calendar.ts";
import { deskKeys } from "./keys/desk.ts";
import { searchKeys } from "./keys/search.ts";
import { sourceKeys } from "./keys/sources.ts";
import { dollarAmount, httpUrl, nonEmptyText } from "./keys/values.ts";
import { widgetKeys } from "./keys/widget.ts";
import { verbLevels } from "./verbs.ts";

const store = z.strictObject({
  name: nonEmptyText.optional(),
  url: httpUrl.optional(),
  currency: nonEmptyText
    .toUpperCase()
    .regex(/^[A-Z]{3}$/, "expected a three-letter code such as USD")
    .optional(),
  timezone: nonEmptyText.refine(isTimezone, "expected a time zone such as America/New_York").default("UTC"),
  contact: z
    .strictObject({
      email: z.email().optional(),
      phone: nonEmptyText.optional(),
      url: httpUrl.optional(),
      replyTime: nonEmptyText.optional(),
    })
    .optional(),
});

/** US dollars a million tokens, for a model that the price table lacks. */
const prices = z.strictObject({
  input: dollarAmount.positive(),
  output: dollarAmount.positive(),
  cacheWrite: dollarAmount.optional(),
  cacheRead: dollarAmount.optional(),
});

export const configSchema = z.strictObject({
  store: store.prefault({}),
  publicUrl: httpUrl.optional(),
  origins: z.array(httpUrl.transform((url) => new URL(url).origin)).optional(),
  model: nonEmptyText.default("claude-haiku-5-5"),
  prices: prices.optional(),
  caps: z
    .strictObject({
      day: dollarAmount.default(2),
      month: dollarAmount.default(20),
      visitor: dollarAmount.default(0.25),
    })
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
