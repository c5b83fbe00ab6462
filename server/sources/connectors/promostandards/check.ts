import type { SupplierEntry } from "../../../config/source-schema.ts";
import { pluralize } from "../../../format.ts";
import type { Access } from "../../sync/access.ts";
import { daysBefore } from "../../sync/pass.ts";
import { connect } from "./client.ts";
import { ask } from "./orders.ts";
import { sellableIds } from "./products.ts";
import { readProduct } from "./read-product.ts";

const ADVICE = "Ask the supplier for a password that cannot place orders.";

/** Tries each service that the part uses, since a supplier grants them one by one. */
export async function checkSupplier(
  entry: SupplierEntry,
  part: "products" | "orders",
  access: Access,
): Promise<string> {
  const call = connect(entry, access);
  if (part === "orders") {
    await ask(call, entry, { since: daysBefore(Date.now(), 1) });
    const joined = entry.purchaseOrder ? `as ${entry.purchaseOrder}` : "only where they have a Supplier PO column";
    return `The credential works. Orders are asked after ${joined}. ${ADVICE}`;
  }
  const ids = entry.products ?? (await sellableIds(call));
  await readProduct(call, ids[0] ?? "", entry, Date.now());
  return `The credential works, for ${pluralize(ids.length, "product")}. ${ADVICE}`;
}
