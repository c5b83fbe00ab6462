// A shop whose sources are synced in this process, by its own clock, with waits that are noted and not sat through.

import { readSourceStatuses } from "../../../server/sources/status.ts";
import { checkSource } from "../../../server/sources/sync/check.ts";
import { syncSources } from "../../../server/sources/sync/sync.ts";
import { readOrder } from "../../../tools/orders/queries.ts";
import { openShop } from "../../support/shop.ts";

export async function syncedShop(
  standIn,
  { entry, sources = [{ ...standIn.entry, ...entry }], environment, files = {} } = {},
) {
  const shop = await openShop({ files, config: { sources }, environment: { ...standIn?.environment, ...environment } });
  if (standIn) standIn.now = shop.now;
  const waits = [];
  const options = { folder: shop.folder, environment: shop.environment, hash: shop.hash, now: shop.now };
  async function wait(ms) {
    waits.push(ms);
    standIn.onWait?.(ms);
  }
  const sync = (flags) => syncSources(shop.config().sources, { ...options, wait, ...flags });
  const products = () =>
    shop.store.all("SELECT record FROM products ORDER BY id").map(({ record }) => JSON.parse(record));
  return {
    ...shop,
    waits,
    sync,
    products,
    /** The worker's next turn. The stand-in then holds only the requests of that turn. */
    async later(minutes = 10) {
      shop.passMinutes(minutes);
      standIn?.requests.splice(0);
      return sync();
    },
    time: () => new Date(shop.now()).toISOString(),
    ids: () => products().map(({ id }) => id),
    order: (id) => readOrder(shop.store, id),
    statuses: () => readSourceStatuses(shop),
    check: () => checkSource(shop.config().sources.at(-1), options),
    /** Everything in the store database that could hold text. */
    dump: () =>
      JSON.stringify(
        ["products", "orders", "supplier_orders", "syncs", "sources"].map((table) =>
          shop.store.all(`SELECT * FROM ${table}`),
        ),
      ),
  };
}

export const outcomesOf = (results) => results.map(({ outcome }) => outcome);
export const range = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
