// Shopify's products, handed to the same function that reads its JSON exports.

import { z } from "zod";
import type { Entry } from "../../entries.ts";
import { shopifyProductEntry } from "../../shopify/product-json.ts";
import { shopifyStock } from "../../shopify/stock.ts";
import type { Catalog } from "../catalog.ts";
import type { Admin } from "./client.ts";
import { changedSince, connectionOf, MAX_PAGE_SIZE, NESTED_PAGE_SIZE, nodesOf, numberOf, wholeList } from "./paging.ts";

const picture = z
  .object({ preview: z.object({ image: z.object({ url: z.string() }).nullable() }).nullable() })
  .nullable()
  .transform((media) => ({ src: media?.preview?.image?.url }));

const variantNode = z.object({
  id: z.string(),
  sku: z.string().nullable(),
  barcode: z.string().nullable(),
  price: z.string(),
  compareAtPrice: z.string().nullable(),
  availableForSale: z.boolean(),
  inventoryQuantity: z.number().nullable(),
  inventoryPolicy: z.string(),
  inventoryItem: z.object({ tracked: z.boolean() }),
  selectedOptions: z.array(z.object({ value: z.string() })),
  media: z.object({ nodes: z.array(picture) }),
});
type VariantNode = z.infer<typeof variantNode>;

const productNode = z.object({
  id: z.string(),
  handle: z.string(),
  title: z.string(),
  descriptionHtml: z.string(),
  vendor: z.string(),
  productType: z.string(),
  tags: z.array(z.string()),
  status: z.string(),
  onlineStoreUrl: z.string().nullable(),
  featuredMedia: picture,
  options: z.array(z.object({ name: z.string() })),
  variants: connectionOf(variantNode),
});

const countJson = z.object({ productsCount: z.object({ count: z.number() }) });

export function shopifyCatalog(admin: Admin): Catalog {
  return {
    async *products(since) {
      const variables = { first: NESTED_PAGE_SIZE, filter: since && changedSince(since) };
      for await (const node of nodesOf(admin, "products", productNode, variables)) {
        yield { key: numberOf(node.id), entry: await toEntry(admin, node) };
      }
    },
    count: async () => (await admin.query("productCount", countJson)).productsCount.count,
    async *keys() {
      const nodes = nodesOf(admin, "productIds", z.object({ id: z.string() }), { first: MAX_PAGE_SIZE });
      for await (const { id } of nodes) yield numberOf(id);
    },
  };
}

async function toEntry(admin: Admin, node: z.infer<typeof productNode>): Promise<Entry> {
  // An unlisted product has an address, but is kept out of search on purpose.
  if (node.status !== "ACTIVE" || !node.onlineStoreUrl) return { type: "unpublished", id: node.handle };
  const variants = await wholeList(admin, "variants", variantNode, { id: node.id, start: node.variants });
  const { handle, title, vendor, tags, options } = node;
  const renamed = { body_html: node.descriptionHtml, product_type: node.productType, images: [node.featuredMedia] };
  const json = { handle, title, vendor, tags, options, ...renamed, variants: variants.map(toVariantJson) };
  const entry = shopifyProductEntry(json, admin.currency);
  return entry.type === "product" ? { ...entry, product: { ...entry.product, url: node.onlineStoreUrl } } : entry;
}

function toVariantJson(variant: VariantNode): object {
  const [option1, option2, option3] = variant.selectedOptions.map(({ value }) => value);
  const { inventoryItem, inventoryQuantity, inventoryPolicy, availableForSale } = variant;
  const isBackorder = shopifyStock(inventoryItem.tracked, inventoryQuantity, inventoryPolicy) === "backorder";
  // `available` alone would call a backorder in stock.
  const stock =
    availableForSale && isBackorder
      ? { inventory_quantity: inventoryQuantity, inventory_policy: inventoryPolicy }
      : { available: availableForSale };
  return {
    id: numberOf(variant.id),
    sku: variant.sku,
    barcode: variant.barcode,
    option1,
    option2,
    option3,
    price: variant.price,
    compare_at_price: variant.compareAtPrice,
    featured_image: variant.media.nodes[0],
    ...stock,
  };
}
