// Follows a supplier's catalog. A product costs several calls, so one that has not changed is listed from our own
// record of it.

import type { Product } from "../../../../tools/catalog/records.ts";
import type { StoreReader } from "../../../../tools/store.ts";
import type { SupplierEntry } from "../../../config/source-schema.ts";
import { InputError } from "../../../errors.ts";
import { pluralize } from "../../../format.ts";
import type { Entry } from "../../entries.ts";
import { hasCode, nullOn, toClause } from "../../errors.ts";
import { daysBefore, type Pass, withOverlap } from "../connector.ts";
import type { Credentials } from "../send.ts";
import { type Call, connectSupplier } from "./client.ts";
import { askAboutOrders } from "./orders.ts";
import { readProduct, withStock } from "./product.ts";
import type { XmlNode } from "./xml.ts";

const MAX_PRODUCTS = 5000;
/** Stock has no list of changes, so each pass asks after this many products, in turn. */
const STOCK_CALLS = 100;
const MAX_FAILURES_IN_A_ROW = 5;
/** A list smaller than this can halve in the ordinary way. */
const FEW_PRODUCTS = 20;

export async function* readSupplierProducts(entry: SupplierEntry, pass: Pass): AsyncGenerator<Entry> {
  const call = connectSupplier(entry, pass.credentials);
  const listed = [...new Set(entry.products ?? (await listSellableIds(call)))];
  if (!entry.products) noteSellable(listed.length, pass);
  const own = findPricedByStore(pass.store, listed);
  const ids = listed.filter((id) => !own.has(id.toLowerCase()));
  const taken = readOtherSuppliersIds(pass.store, pass.source);
  const changed = await listChangedIds(call, pass);
  const dueForStock = new Set(entry.endpoints.inventory ? takeStockBatch(ids, pass) : []);
  const unread: string[] = [];
  let failures = 0;

  for (const id of ids) {
    const ourId = taken.has(id) ? `${entry.name}:${id}` : id;
    const stored = changed && !changed.has(id) ? readStoredProduct(pass.store, pass.source, ourId) : undefined;
    if (stored && !dueForStock.has(id)) {
      yield { type: "product", product: stored };
      continue;
    }
    try {
      const entries = stored ? await restock(call, id, stored) : await readProduct(call, id, entry, pass.now);
      yield* entries.map((one) => (one.type === "product" ? { ...one, product: { ...one.product, id: ourId } } : one));
      failures = 0;
    } catch (error) {
      const mayBeThisProduct = hasCode(error, "supplier_error", "odd_reply", "refused");
      if (!mayBeThisProduct || ++failures === Math.min(MAX_FAILURES_IN_A_ROW, ids.length)) throw error;
      if (!stored) unread.push(id);
      yield { type: "bad_row", where: `product ${id}`, id: ourId, cause: toClause(error) };
    }
  }
  Object.assign(pass.cursor, { supplierSince: withOverlap(pass.now), unread });
}

async function listSellableIds(call: Call): Promise<string[]> {
  const ids = [...readProductIds(await call("sellable", { isSellable: "true" }), "ProductSellable")];
  const has = `The supplier lists ${pluralize(ids.length, "product")}`;
  if (ids.length === 0) throw new InputError("empty_catalog", `${has}, so nothing was changed.`);
  if (ids.length > MAX_PRODUCTS) {
    throw new InputError("too_large", `${has}, and the limit is 5,000. Name those that you sell under products.`);
  }
  return ids;
}

/** The list comes with no count to check it against, so one that has halved is doubted. */
function noteSellable(count: number, { cursor, isForced }: Pass): void {
  const before = cursor.sellable ?? 0;
  if (before >= FEW_PRODUCTS && count < before / 2 && !isForced) {
    const fall = `The supplier lists ${pluralize(count, "product")}, down from ${before}.`;
    throw new InputError("cut_short", `${fall} If that is right, run floorwalker sync --full.`);
  }
  cursor.sellable = count;
}

/** Undefined when every product is to be read. */
async function listChangedIds(call: Call, { cursor }: Pass): Promise<Set<string> | undefined> {
  if (!cursor.supplierSince) return undefined;
  // Not every supplier offers it. The daily reading then finds the changes.
  const reply = await call("modified", { changeTimeStamp: cursor.supplierSince }).catch(nullOn("supplier_error"));
  return new Set([...readProductIds(reply, "ProductDateModified"), ...(cursor.unread ?? [])]);
}

/** A list has a row for each part. */
function readProductIds(reply: XmlNode | null, row: string): Set<string> {
  return new Set((reply?.all(row) ?? []).map((node) => node.text("productId")).filter(Boolean));
}

function takeStockBatch(ids: string[], { cursor }: Pass): string[] {
  const from = (cursor.stockFrom ?? 0) % Math.max(1, ids.length);
  cursor.stockFrom = from + STOCK_CALLS;
  return [...ids.slice(from), ...ids.slice(0, from)].slice(0, STOCK_CALLS);
}

async function restock(call: Call, productId: string, stored: Product): Promise<Entry[]> {
  return [{ type: "product", product: withStock(stored, await call("inventory", { productId })) }];
}

// What the store database already has, that a supplier's products and orders are fitted around.

/** Of these ids, in lower case, those that the store itself prices, as a product's id or a SKU. Its price wins. */
function findPricedByStore(store: StoreReader, ids: string[]): Set<string> {
  const rows = store.all<{ id: string; sku: string | null }>(
    `WITH wanted AS (SELECT lower(value) FROM json_each(?))
     SELECT lower(products.id) AS id, lower(value ->> 'sku') AS sku
     FROM (SELECT id, source, record FROM products UNION ALL SELECT id, source, record FROM hidden_products) AS products,
       json_each(record, '$.variants')
     WHERE source NOT LIKE 'supplier:%' AND value ->> 'priceE4' IS NOT NULL
       AND (lower(products.id) IN wanted OR lower(value ->> 'sku') IN wanted)`,
    JSON.stringify(ids),
  );
  return new Set(rows.flatMap(({ id, sku }) => [id, sku ?? id]));
}

/** Two suppliers can each have a product 1035. */
function readOtherSuppliersIds(store: StoreReader, source: string): Set<string> {
  const sql = "SELECT id FROM listed_products WHERE source GLOB 'supplier:*' AND source <> ? AND record NOT NULL";
  return new Set(store.lists<[string]>(sql, source).flat());
}

function readStoredProduct(store: StoreReader, source: string, id: string): Product | undefined {
  const sql = "SELECT record FROM listed_products WHERE id = ? AND source = ? AND record NOT NULL";
  const row = store.get<{ record: string }>(sql, id, source);
  return row && JSON.parse(row.record);
}

const PASSWORD_ADVICE = "Ask the supplier for a password that cannot place orders.";

/** Tries each service that the part uses, since a supplier grants them one by one. */
export async function checkSupplier(
  entry: SupplierEntry,
  part: "products" | "orders",
  credentials: Credentials,
): Promise<string> {
  const call = connectSupplier(entry, credentials);
  if (part === "orders") {
    await askAboutOrders(call, entry, { since: daysBefore(Date.now(), 1) });
    const joined = entry.purchaseOrder ? `as ${entry.purchaseOrder}` : "only where they have a Supplier PO column";
    return `The credential works. Orders are asked after ${joined}. ${PASSWORD_ADVICE}`;
  }
  const ids = entry.products ?? (await listSellableIds(call));
  await readProduct(call, ids[0] ?? "", entry, Date.now());
  return `The credential works, for ${pluralize(ids.length, "product")}. ${PASSWORD_ADVICE}`;
}
