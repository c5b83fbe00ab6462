// WooCommerce's products, drafts included: that is how an unpublished one is noticed.

import type { Entry } from "../../entries.ts";
import { wooProductEntry } from "../../woocommerce/product-json.ts";
import type { Catalog } from "../catalog.ts";
import { isFault } from "../replies.ts";
import { type Get, NO_ROUTE } from "./client.ts";
import { changedSince, type Row, rowsOf, totalOf } from "./paging.ts";

const OFFER_FIELDS =
  "id,status,sku,global_unique_id,price,regular_price,sale_price,date_on_sale_from_gmt,date_on_sale_to_gmt," +
  "stock_status,attributes";
const PRODUCT_FIELDS =
  `${OFFER_FIELDS},name,type,permalink,catalog_visibility,post_password,short_description,description,` +
  "brands,categories,tags,images,variations";
const IDS_A_REQUEST = 100;

export function wooCatalog(get: Get, currency: string): Catalog {
  return {
    async *products(since) {
      for await (const row of changedRows(get, since)) {
        yield { key: String(row.id), entry: await toEntry(get, row, currency) };
      }
    },
    count: async () => totalOf(await get("wc/v3/products", { per_page: "1", _fields: "id" })),
    async *keys() {
      for await (const { id } of rowsOf(get, "wc/v3/products", { _fields: "id" })) yield String(id);
    },
  };
}

async function* changedRows(get: Get, since: string | undefined): AsyncGenerator<Row> {
  const parents = since ? await parentsOfChangedVariations(get, since) : new Set<number>();
  for await (const row of rowsOf(get, "wc/v3/products", { _fields: PRODUCT_FIELDS, ...changedSince(since) })) {
    parents.delete(row.id);
    yield row;
  }
  const ids = [...parents];
  while (ids.length > 0) {
    yield* rowsOf(get, "wc/v3/products", { _fields: PRODUCT_FIELDS, include: ids.splice(0, IDS_A_REQUEST).join() });
  }
}

/** A variation can sell out without its product's date moving. Before WooCommerce 10.3 there is no asking. */
async function parentsOfChangedVariations(get: Get, since: string): Promise<Set<number>> {
  const parents = new Set<number>();
  try {
    for await (const row of rowsOf(get, "wc/v3/variations", { _fields: "id,parent_id", ...changedSince(since) })) {
      if (typeof row.parent_id === "number") parents.add(row.parent_id);
    }
  } catch (error) {
    if (!isFault(error, NO_ROUTE)) throw error;
  }
  return parents;
}

async function toEntry(get: Get, row: Row, currency: string): Promise<Entry> {
  const alone = wooProductEntry(row, [], currency);
  if (alone.type !== "product" || !Array.isArray(row.variations) || row.variations.length === 0) return alone;
  const variations: Row[] = [];
  const rows = rowsOf(get, `wc/v3/products/${row.id}/variations`, { _fields: `${OFFER_FIELDS},image` });
  for await (const variation of rows) variations.push(variation);
  return wooProductEntry(row, variations, currency);
}
