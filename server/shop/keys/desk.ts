import { z } from "zod";
import { address, dollars, text } from "./values.ts";

export const deskKeys = {
  digest: z
    .strictObject({
      to: z.email().optional(),
      at: text.regex(/^(?:[01]\d|2[0-3]):[0-5]\d$/, 'expected a time such as "07:00"').optional(),
    })
    .optional(),
  refunds: z
    .strictObject({ ceiling: dollars.default(100), day: dollars.default(1000), webhook: address.optional() })
    .optional(),
};
