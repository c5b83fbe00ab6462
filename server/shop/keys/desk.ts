import { z } from "zod";
import { httpUrl, nonEmptyText } from "./values.ts";

const amount = z.number("expected an amount in the store's currency, such as 100").min(0).max(100_000_000_000);

export const deskKeys = {
  digest: z
    .strictObject({
      to: z.email().optional(),
      at: nonEmptyText.regex(/^(?:[01]\d|2[0-3]):[0-5]\d$/, 'expected a time such as "07:00"').optional(),
      stalledDays: z.int("expected a number of days").min(1).optional(),
    })
    .optional(),
  mail: z.strictObject({ from: z.email().optional() }).prefault({}),
  cases: z
    .strictObject({
      perHour: z.int().min(1).default(5),
      orderUrl: httpUrl.regex(/\{(?:id|number)\}/, "expected {id} or {number} in the address").optional(),
    })
    .prefault({}),
  refunds: z
    .strictObject({ ceiling: amount.default(100), day: amount.default(1000), webhook: httpUrl.optional() })
    .prefault({}),
  privacy: z.strictObject({ keepDays: z.int("expected a number of days").min(1).max(36_500).default(90) }).prefault({}),
};
