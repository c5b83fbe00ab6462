import type { SupplierEntry } from "../../../config/source-schema.ts";
import { pluralize } from "../../../format.ts";
import { type Credentials, daysBefore } from "../connector.ts";
import { sellableIds } from "./catalog.ts";
import { connectSupplier } from "./client.ts";
import { askAboutOrders } from "./orders.ts";
import { readProduct } from "./product.ts";

const ADVICE = "Ask the supplier for a password that cannot place orders.";

/** Tries each service that the part uses, since a supplier grants them one by one. */
export async function checkSupplier(
  entry: SupplierEntry,
  part: "products" | "orders",
  access: Credentials,
): Promise<string> {
  const call = connectSupplier(entry, access);
  if (part === "orders") {
    await askAboutOrders(call, entry, { since: daysBefore(Date.now(), 1) });
    const joined = entry.purchaseOrder ? `as ${entry.purchaseOrder}` : "only where they have a Supplier PO column";
    return `The credential works. Orders are asked after ${joined}. ${ADVICE}`;
  }
  const ids = entry.products ?? (await sellableIds(call));
  await readProduct(call, ids[0] ?? "", entry, Date.now());
  return `The credential works, for ${pluralize(ids.length, "product")}. ${ADVICE}`;
}
