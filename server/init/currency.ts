import type { StoreReader } from "../../tools/store.ts";

/** The one that most products are priced in. Undefined when no source names any. */
export function commonCurrency(store: StoreReader): string | undefined {
  return store.get<{ currency: string }>(
    `SELECT record ->> 'currency' AS currency FROM products WHERE currency IS NOT NULL
     GROUP BY currency ORDER BY count(*) DESC LIMIT 1`,
  )?.currency;
}
