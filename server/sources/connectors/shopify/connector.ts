import type { ShopifyEntry } from "../../../config/source-schema.ts";
import { InputError } from "../../../errors.ts";
import { pluralize } from "../../../format.ts";
import type { Entry } from "../../entries.ts";
import type { Access } from "../../sync/access.ts";
import { holdingsOf } from "../../sync/holdings.ts";
import { ordersSince, type Pass, resumeFrom } from "../../sync/pass.ts";
import type { StorePart } from "../../sync/streams.ts";
import { followCatalog } from "../catalog.ts";
import { type Admin, connect } from "./client.ts";
import { CONTACTS_WITHHELD, contactsShown, shopifyOrders } from "./orders.ts";
import { PAGE_SCOPES, POLICY_SCOPE, shopifyPages } from "./pages.ts";
import { shopifyCatalog } from "./products.ts";

/** Any one of a part's scopes will do. */
const SCOPES = { products: ["read_products"], orders: ["read_orders"], pages: [POLICY_SCOPE, ...PAGE_SCOPES] };

export async function* readShopify(entry: ShopifyEntry, part: StorePart, pass: Pass): AsyncGenerator<Entry> {
  const admin = await adminFor(entry, part, pass.access);
  // Pages are few, and have no list of changes.
  if (part === "pages") return yield* shopifyPages(admin, holdingsOf(pass.store, pass.source).passages > 0);
  if (part === "products") yield* followCatalog(shopifyCatalog(admin), pass);
  else yield* shopifyOrders(admin, ordersSince(pass, entry.orderDays), pass.cursor);
  resumeFrom(pass, admin.connectedAt);
}

export async function checkShopify(entry: ShopifyEntry, part: StorePart, access: Access): Promise<string> {
  const admin = await adminFor(entry, part, access);
  const canOnlyRead = "The credential can only read";
  if (part === "pages") return `${canOnlyRead}.`;
  if (part === "products")
    return `${canOnlyRead}, and sees ${pluralize(await shopifyCatalog(admin).count(), "product")}.`;
  if ((await contactsShown(admin)).email) return `${canOnlyRead}, and order emails are readable.`;
  throw new InputError("contacts_withheld", CONTACTS_WITHHELD);
}

async function adminFor(entry: ShopifyEntry, part: StorePart, access: Access): Promise<Admin> {
  const admin = await access.once(entry, () => connect(entry, access));
  if (SCOPES[part].some((scope) => admin.scopes.includes(scope))) return admin;
  throw new InputError(
    "missing_scope",
    `The app lacks the scope ${SCOPES[part][0]}. Release a version that has it, or set ${part}: false on this source.`,
  );
}
