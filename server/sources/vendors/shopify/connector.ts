// Shopify's products, policies and help pages, through its Admin API. Its orders are in admin-orders.ts.

import { z } from "zod";
import type { ShopifyEntry } from "../../../config/source-schema.ts";
import { InputError } from "../../../errors.ts";
import { pluralize } from "../../../format.ts";
import { type Entry, warning } from "../../entries.ts";
import { readPageAt, toPageEntry } from "../../formats/pages/read.ts";
import { classifyPage } from "../../formats/pages/topics.ts";
import { readHoldings } from "../../records/sources.ts";
import { type Catalog, daysBefore, followCatalog, type Pass, type StorePart, withOverlap } from "../connector.ts";
import type { Credentials } from "../send.ts";
import { CONTACTS_WITHHELD, findReadableContacts, readOrders } from "./admin-orders.ts";
import { type Admin, connectionSchema, connectShopify, listNodes, readWholeList, toNumericId } from "./client.ts";
import { shopifyProductEntry, shopifyStock } from "./products.ts";

const READ_ONLY = "The credential can only read";
const POLICY_SCOPE = "read_legal_policies";
const PAGE_SCOPES = ["read_online_store_pages", "read_content"];
/** Any one of a part's scopes will do. */
const SCOPES = { products: ["read_products"], orders: ["read_orders"], pages: [POLICY_SCOPE, ...PAGE_SCOPES] };

export async function* readShopify(entry: ShopifyEntry, part: StorePart, pass: Pass): AsyncGenerator<Entry> {
  const admin = await connectWithScope(entry, part, pass.credentials);
  // Pages are few, and have no list of changes.
  if (part === "pages") return yield* await readPages(admin, readHoldings(pass.store, pass.source).passages > 0);
  if (part === "products") yield* followCatalog(shopifyCatalog(admin), pass);
  else yield* readOrders(admin, pass.cursor.since ?? daysBefore(pass.now, entry.orderDays), pass.cursor);
  pass.cursor.since = withOverlap(admin.connectedAt);
}

export async function checkShopify(entry: ShopifyEntry, part: StorePart, credentials: Credentials): Promise<string> {
  const admin = await connectWithScope(entry, part, credentials);
  if (part === "pages") return `${READ_ONLY}.`;
  if (part === "products")
    return `${READ_ONLY}, and sees ${pluralize(await shopifyCatalog(admin).count(), "product")}.`;
  if ((await findReadableContacts(admin)).email) return `${READ_ONLY}, and order emails are readable.`;
  throw new InputError("contacts_withheld", CONTACTS_WITHHELD);
}

async function connectWithScope(entry: ShopifyEntry, part: StorePart, credentials: Credentials): Promise<Admin> {
  const admin = await credentials.once(entry, () => connectShopify(entry, credentials));
  if (SCOPES[part].some((scope) => admin.scopes.includes(scope))) return admin;
  throw new InputError(
    "missing_scope",
    `The app lacks the scope ${SCOPES[part][0]}. Release a version that has it, or leave ${part} out of this source (${part}: false).`,
  );
}

const picture = z
  .object({ preview: z.object({ image: z.object({ url: z.string() }).nullable() }).nullable() })
  .nullable()
  .transform((media) => ({ src: media?.preview?.image?.url }));

// The fields that are not named here go on to the reader of Shopify's JSON, which checks them.
const variantNode = z.looseObject({
  id: z.string(),
  price: z.string(),
  availableForSale: z.boolean(),
  inventoryQuantity: z.number().nullable(),
  inventoryPolicy: z.string(),
  inventoryItem: z.object({ tracked: z.boolean() }),
  selectedOptions: z.array(z.object({ value: z.string() })),
  media: z.object({ nodes: z.array(picture) }),
});

const productNode = z.looseObject({
  id: z.string(),
  handle: z.string(),
  status: z.string(),
  onlineStoreUrl: z.string().nullable(),
  featuredMedia: picture,
  variants: connectionSchema(variantNode),
});

const countJson = z.object({ productsCount: z.object({ count: z.number() }) });

function shopifyCatalog(admin: Admin): Catalog {
  return {
    async *products(since) {
      for await (const node of listNodes(admin, "products", productNode, { since })) {
        yield { key: toNumericId(node.id), entry: await toEntry(admin, node) };
      }
    },
    count: async () => (await admin.query("productCount", countJson)).productsCount.count,
    async *keys() {
      for await (const { id } of listNodes(admin, "productIds", z.object({ id: z.string() }))) yield toNumericId(id);
    },
  };
}

async function toEntry(admin: Admin, node: z.infer<typeof productNode>): Promise<Entry> {
  // An unlisted product has an address, but is kept out of search on purpose.
  if (node.status !== "ACTIVE" || !node.onlineStoreUrl) return { type: "unpublished", id: node.handle };
  const variants = await readWholeList(admin, "variants", variantNode, { id: node.id, start: node.variants });
  const json = { ...node, images: [node.featuredMedia], variants: variants.map(toVariantJson) };
  const entry = shopifyProductEntry(json, admin.currency);
  return entry.type === "product" ? { ...entry, product: { ...entry.product, url: node.onlineStoreUrl } } : entry;
}

function toVariantJson(variant: z.infer<typeof variantNode>): object {
  const [option1, option2, option3] = variant.selectedOptions.map(({ value }) => value);
  const { inventoryItem, inventoryQuantity, inventoryPolicy, availableForSale } = variant;
  const isBackorder = shopifyStock(inventoryItem.tracked, inventoryQuantity, inventoryPolicy) === "backorder";
  // `available` alone would call a backorder in stock.
  const stock =
    availableForSale && isBackorder
      ? { inventory_quantity: inventoryQuantity, inventory_policy: inventoryPolicy }
      : { available: availableForSale };
  const id = toNumericId(variant.id);
  return { ...variant, id, option1, option2, option3, featured_image: variant.media.nodes[0], ...stock };
}

const written = { title: z.string(), body: z.string() };
const policiesJson = z.object({
  shop: z.object({ shopPolicies: z.array(z.object({ type: z.string(), ...written })) }),
});
const pageNode = z.object({ handle: z.string(), isPublished: z.boolean(), ...written });

async function readPages(admin: Admin, hadPages: boolean): Promise<Entry[]> {
  const lacks = (scope: string, what: string): Entry[] => [
    warning(`The app lacks ${scope}, so ${what} were not read.`),
  ];
  const hasPageScope = PAGE_SCOPES.some((scope) => admin.scopes.includes(scope));
  const entries = [
    ...(admin.scopes.includes(POLICY_SCOPE) ? await readPolicies(admin) : lacks(POLICY_SCOPE, "the store's policies")),
    ...(hasPageScope ? await readHelpPages(admin) : lacks("read_online_store_pages", "pages such as the FAQ")),
  ];
  if (!hadPages || entries.some(({ type }) => type !== "warning")) return entries;
  throw new InputError("no_pages", "Shopify now lists no policy or help page, so those of the last sync stayed.");
}

async function readPolicies(admin: Admin): Promise<Entry[]> {
  const { shop } = await admin.query("policies", policiesJson);
  return shop.shopPolicies.flatMap(({ type, title, body }) => {
    const { href } = new URL(`/policies/${type.toLowerCase().replaceAll("_", "-")}`, admin.site);
    return toPageEntry(href, null, () => readPageAt(body, title, href)) ?? [];
  });
}

async function readHelpPages(admin: Admin): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const { handle, title, body, isPublished } of listNodes(admin, "pages", pageNode)) {
    const url = new URL(`/pages/${encodeURIComponent(handle)}`, admin.site);
    if (!isPublished || !classifyPage(url, title)) continue;
    const entry = toPageEntry(url.href, null, () => readPageAt(body, title, url.href));
    entries.push(entry ?? warning(`${url.href} has its text in the theme, or has none. Add that address to sources.`));
  }
  return entries;
}
