// Whether a shopper could prove the stored orders to be theirs.

import type { Shop } from "../shop/open.ts";
import { countLockedOrders, countRows } from "../sources/counts.ts";
import { pluralize } from "../wording.ts";
import { type CheckResult, fault, ok, warning } from "./finding.ts";

/** Every store has a few orders with no contact, such as those made at the till. */
const USUAL_SHARE = 0.25;

export function checkOrders({ store, hash, config }: Shop): CheckResult[] {
  if (config.verbs.lookup_order === 0) return [ok("Order look-up is switched off.")];
  const total = countRows(store, "orders");
  if (total === 0) {
    const fix = "Import an order export, or add a connector under sources, as docs/sources.md shows.";
    return [warning("There are no orders, so shoppers cannot look one up.", fix)];
  }
  const ofAll = (some: number): string => `${some.toLocaleString("en")} of ${pluralize(total, "order")}`;

  const locked = countLockedOrders(store, hash);
  if (locked > 0) {
    const text = `${ofAll(locked)} cannot be looked up, having been imported under another FLOORWALKER_SECRET.`;
    return [fault(text, "Restore that secret, or import the orders again.")];
  }
  const bare = countRows(store, "orders WHERE id NOT IN (SELECT order_id FROM order_contacts)");
  if (bare <= total * USUAL_SHARE) return [ok(`${ofAll(total - bare)} can be looked up by email or phone.`)];
  const fix =
    "Export the orders with their email column. With the Shopify connector, give the app access to protected " +
    "customer data; a plan that does not allow it still has emails in its order export.";
  return [(bare === total ? fault : warning)(`${ofAll(bare)} cannot be looked up, having no email or phone.`, fix)];
}
